package shrink

import "slices"

const (
	// phraseSize is how many bytes in a row two functions must share for that to count.
	phraseSize = 8
	// recent is how many bytes back gzip finds a phrase.
	recent = 28_000
	// A phrase in more functions than commonplace is in sight anywhere.
	commonplace = 200
	// padding counts as phrases of every function, so that the tiniest do not always win.
	padding = 20
)

// similarFirst orders functions for gzip: next is always the one with the greatest share of its phrases in those just before.
func similarFirst(bodies [][]byte) []int {
	phrasesOf, functionsWith := indexPhrases(bodies)
	inSight := make([]int32, len(functionsWith)) // in how many recent functions
	shared := make([]int, len(bodies))           // how many phrases in sight
	see := func(function int, change int32) {
		for _, phrase := range phrasesOf[function] {
			before := inSight[phrase]
			inSight[phrase] += change
			if users := functionsWith[phrase]; (before == 0 || inSight[phrase] == 0) && len(users) <= commonplace {
				for _, user := range users {
					shared[user] += int(change)
				}
			}
		}
	}

	waiting := make([]int, len(bodies))
	for i := range waiting {
		waiting[i] = i
	}
	var order []int
	for oldest, size := 0, 0; len(waiting) > 0; {
		best := 0
		for i, f := range waiting {
			if b := waiting[best]; shared[f]*(len(phrasesOf[b])+padding) > shared[b]*(len(phrasesOf[f])+padding) {
				best = i
			}
		}
		next := waiting[best]
		order, waiting = append(order, next), slices.Delete(waiting, best, best+1)
		see(next, +1)
		for size += len(bodies[next]); size-len(bodies[order[oldest]]) > recent; oldest++ {
			size -= len(bodies[order[oldest]])
			see(order[oldest], -1)
		}
	}
	return order
}

// indexPhrases numbers the distinct phrases, and lists them by function and the functions by them.
func indexPhrases(bodies [][]byte) (phrasesOf, functionsWith [][]int32) {
	numbers := map[[phraseSize]byte]int32{}
	phrasesOf = make([][]int32, len(bodies))
	for f, body := range bodies {
		for ; len(body) >= phraseSize; body = body[1:] {
			phrase, known := numbers[[phraseSize]byte(body)]
			if !known {
				phrase = int32(len(functionsWith))
				numbers[[phraseSize]byte(body)], functionsWith = phrase, append(functionsWith, nil)
			}
			if users := functionsWith[phrase]; len(users) == 0 || users[len(users)-1] != int32(f) {
				functionsWith[phrase], phrasesOf[f] = append(users, int32(f)), append(phrasesOf[f], phrase)
			}
		}
	}
	return phrasesOf, functionsWith
}
