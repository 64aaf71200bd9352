package logical

// MaxSets is the most grouping sets that an Aggregate may have. Each is a copy of every row.
const MaxSets = 1024

// Rollup gives the Sets of an Aggregate that leaves out more and more of so many keys, from the last.
func Rollup(keys int) (sets [][]int) {
	all := make([]int, keys)
	for i := range all {
		all[i] = i
	}
	for length := keys; length >= 0; length-- {
		sets = append(sets, all[:length:length])
	}
	return sets
}

// Cube gives every choice of so many keys. It stops once they are more than MaxSets.
func Cube(keys int) [][]int {
	sets := [][]int{{}}
	for key := keys - 1; key >= 0 && len(sets) <= MaxSets; key-- {
		var with [][]int
		for _, set := range sets {
			with = append(with, append([]int{key}, set...))
		}
		sets = append(with, sets...)
	}
	return sets
}
