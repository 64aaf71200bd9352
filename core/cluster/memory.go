package cluster

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// These are the limits of a Spec's amounts of memory, in MiB. Spark refuses to start with less than the least.
const (
	MinMemoryMB = 450
	MaxMemoryMB = 1 << 20
)

const (
	mib = 1 << 20

	defaultExecutorMemoryMB = 4096
	defaultDriverMemoryMB   = 4096
	defaultMaxResultSizeMB  = 1024
)

// ExecutorMemory returns spark.executor.memory in bytes.
func (s Spec) ExecutorMemory() int64 {
	return int64(cmp.Or(s.ExecutorMemoryMB, defaultExecutorMemoryMB)) * mib
}

// DriverMemory returns spark.driver.memory in bytes.
func (s Spec) DriverMemory() int64 {
	return int64(cmp.Or(s.DriverMemoryMB, defaultDriverMemoryMB)) * mib
}

// MaxResultSize returns spark.driver.maxResultSize in bytes, or 0 if there is no limit.
func (s Spec) MaxResultSize() int64 {
	return int64(*cmp.Or(s.MaxResultSizeMB, new(defaultMaxResultSizeMB))) * mib
}

func (s Spec) memoryProblems() (problems []vocab.Message) {
	check := func(setting string, mb, least int) {
		if mb != 0 && (mb < least || mb > MaxMemoryMB) {
			problems = append(problems, vocab.Say("cluster.badMemory", vocab.Code(setting), vocab.Number(mb), vocab.Number(least), vocab.Number(MaxMemoryMB)))
		}
	}
	check("spark.executor.memory", s.ExecutorMemoryMB, MinMemoryMB)
	check("spark.driver.memory", s.DriverMemoryMB, MinMemoryMB)
	check("spark.driver.maxResultSize", *cmp.Or(s.MaxResultSizeMB, new(0)), 0)
	return problems
}

// unifiedMemory is the part of a heap that cached blocks and running tasks share:
// spark.memory.fraction of what is left once Spark has reserved 300 MiB.
func unifiedMemory(heap int64) int64 { return (heap - 300*mib) * 6 / 10 }
