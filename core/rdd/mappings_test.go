package rdd_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stagewalk/stagewalk/core/rdd"
)

// A mapping is one answer of real Spark, from tools/workshop/recorders/mappings.
type mapping struct {
	Operator  string
	Inputs    [][][]string // by input and partition, its locations
	Count     int
	Parents   [][][]int  // by dependency and partition
	Preferred [][]string // by partition
}

// ownPlaces is a scheduler that knows only what each RDD says of itself.
type ownPlaces struct{ rdd.Detached }

func (ownPlaces) PreferredLocs(r *rdd.RDD, partition int) []rdd.Location {
	return r.PreferredLocations(partition)
}

func TestMappingsAndPlacesAgreeWithSpark(t *testing.T) {
	data, err := os.ReadFile("testdata/mappings.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range bytes.Split(bytes.TrimSpace(data), []byte("\n")) {
		var want mapping
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, predict(want), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("line %d (-Spark +ours):\n%s", i+1, diff)
		}
	}
}

func predict(question mapping) mapping {
	sc := rdd.NewContext(ownPlaces{}, 4)
	var inputs []*rdd.RDD
	for _, places := range question.Inputs {
		input := sc.New(rdd.Spec{Partitions: len(places), Preferred: func(partition int) (locations []rdd.Location) {
			for _, place := range places[partition] {
				locations = append(locations, rdd.ParseLocation(place))
			}
			return locations
		}})
		if question.Operator == "partitionerAwareUnion" {
			input.Partitioner = rdd.Hash(len(places))
		}
		inputs = append(inputs, input)
	}

	var r *rdd.RDD
	switch question.Operator {
	case "coalesce":
		r = inputs[0].Coalesce(question.Count)
	case "union", "partitionerAwareUnion":
		r = sc.Union(inputs...)
	case "zip":
		r = inputs[0].Zip("zip", false, inputs[1])
	case "cartesian":
		r = inputs[0].Cartesian(inputs[1])
	}

	answer := mapping{Operator: question.Operator, Inputs: question.Inputs, Count: question.Count}
	answer.Preferred = make([][]string, r.Partitions())
	answer.Parents = make([][][]int, len(r.Dependencies()))
	for partition := range r.Partitions() {
		for _, location := range r.PreferredLocations(partition) {
			answer.Preferred[partition] = append(answer.Preferred[partition], location.String())
		}
		for i, dep := range r.Dependencies() {
			answer.Parents[i] = append(answer.Parents[i], dep.Parents(partition))
		}
	}
	return answer
}
