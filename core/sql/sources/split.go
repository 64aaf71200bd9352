package sources

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A Piece is the bytes of a file that a task reads.
type Piece struct {
	File
	Start, End int64
}

// Splitting is the settings that decide the partitions of a scan.
type Splitting struct {
	MaxPartitionBytes, OpenCost int64
	// MinPartitions is the number of cores, unless it is set.
	MinPartitions int
}

// Split gives the pieces of each partition, for some of the source's Files: all, or those that a filter on its Partitions leaves.
func (s *Source) Split(files []File, by Splitting) [][]Piece {
	if s.options.flag("multiline", false) || s.options.flag("wholetext", false) {
		return by.pack(files, func(File) bool { return false })
	}
	return by.Pack(files)
}

// Pack is Split for files of which only the sizes are known, or assumed.
func (by Splitting) Pack(files []File) [][]Piece {
	return by.pack(files, func(file File) bool { return path.Ext(file.Path) != ".gz" })
}

func (by Splitting) pack(files []File, splittable func(File) bool) (partitions [][]Piece) {
	var total int64
	for _, file := range files {
		total += file.Size + by.OpenCost
	}
	goal := max(1, min(by.MaxPartitionBytes, max(by.OpenCost, total/int64(max(by.MinPartitions, 1)))))
	var pieces []Piece
	for _, file := range files {
		step := goal
		if !splittable(file) {
			step = file.Size
		}
		for start := int64(0); start < file.Size; start += step {
			pieces = append(pieces, Piece{file, start, min(start+step, file.Size)})
		}
	}
	slices.SortStableFunc(pieces, func(a, b Piece) int { return cmp.Compare(b.End-b.Start, a.End-a.Start) })
	var filled int64
	for _, piece := range pieces {
		if partitions == nil || filled+piece.End-piece.Start > goal {
			partitions, filled = append(partitions, nil), 0
		}
		partitions[len(partitions)-1] = append(partitions[len(partitions)-1], piece)
		filled += piece.End - piece.Start + by.OpenCost
	}
	return partitions
}

// bucketMark comes before the number of its bucket in the name of a file.
const bucketMark = "_bucket"

// InBucket is the path of a file that holds rows of one bucket of a table.
func InBucket(file string, bucket int) string {
	return strings.TrimSuffix(file, path.Ext(file)) + bucketMark + strconv.Itoa(bucket) + path.Ext(file)
}

// ByBucket gives a partition for each bucket of a table.
func ByBucket(files []File, buckets int) [][]Piece {
	partitions := make([][]Piece, buckets)
	for _, file := range files {
		_, number, _ := strings.Cut(strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)), bucketMark)
		bucket, _ := strconv.Atoi(number)
		partitions[bucket%buckets] = append(partitions[bucket%buckets], Piece{file, 0, file.Size})
	}
	return partitions
}
