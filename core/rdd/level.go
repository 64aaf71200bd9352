package rdd

import "strings"

// A Level is what a storage level allows.
type Level struct {
	Memory, Disk bool
	// Objects is set if memory holds the rows as they are, and not serialised.
	Objects bool
	Copies  int
}

// Level reads r's storage level. One that the program built itself is taken for MEMORY_AND_DISK.
func (r *RDD) Level() Level {
	name := r.StorageLevel
	level := Level{
		// There is no memory off the heap unless it is configured, so those blocks go to disk.
		Memory:  !strings.HasPrefix(name, "DISK_ONLY") && name != "OFF_HEAP",
		Disk:    !strings.HasPrefix(name, MemoryOnly),
		Objects: !r.Pickled && !strings.Contains(name, "_SER"),
		Copies:  1,
	}
	if strings.HasSuffix(name, "_2") {
		level.Copies = 2
	} else if strings.HasSuffix(name, "_3") {
		level.Copies = 3
	}
	return level
}
