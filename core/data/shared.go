package data

// Shared is what a task did with the program's broadcasts and accumulators.
type Shared struct {
	// Broadcasts holds the ids of those that it read.
	Broadcasts []int
	Additions  []Addition
}

// An Addition is a task's tally for one accumulator. Amount is empty unless that is a number.
type Addition struct{ Accumulator, Amount string }
