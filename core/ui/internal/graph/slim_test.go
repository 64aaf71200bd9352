package graph

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/gallery"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func TestACrowdedPictureOfRDDsNamesEachOperatorOnce(t *testing.T) {
	for _, language := range []program.Language{program.Scala, program.Python} {
		r := runProgram(t, gallery.Program("pageRank", language))
		p := r.draw(Options{Room: layout.Point{X: 740, Y: 490}})
		var labels []string
		for _, n := range p.nodes {
			if labels = append(append(labels, n.heading), n.labels...); n.slim && (n.first().Name != "" || n.cached) {
				t.Errorf("%s: RDD %d is slim", language, n.first().ID)
			}
		}
		// The first round is drawn, and one for all the others.
		if joins := strings.Count(strings.Join(labels, "\n")+"\n", "join\n"); joins != 2 {
			t.Errorf("%s: %d joins among %q", language, joins, labels)
		}
		checkRoom(t, p)
		checkMarks(t, r, p)
	}
}

func TestFilesAndSmallPicturesAreNotSlimmed(t *testing.T) {
	for _, p := range []*Picture{runProgram(t, pageRank).draw(Options{}), runProgram(t, textbook).draw(Options{Room: layout.Point{X: 300, Y: 300}})} {
		if slices.ContainsFunc(p.nodes, func(n *node) bool { return n.slim }) {
			t.Errorf("a picture of %d RDDs with %+v is slimmed", len(p.nodes), p.options)
		}
	}
}

func TestPartitionersAreMarkedWhereThereIsAJoin(t *testing.T) {
	const sums = `
val sums = sc.parallelize(Seq((1, 1)), 2).reduceByKey(_ + _)
val kept = sums.mapValues(v => v)
val dropped = sums.map(x => x)
`
	r := runProgram(t, sums+"kept.join(dropped)")
	p, beforeJoin := r.draw(Options{Job: Lineage}), r.History.RDDs[r.rdd("dropped")].Created
	wantMarked(t, p, State{Step: beforeJoin}, "partitioned", r.rdd("sums"), r.rdd("kept"))
	wantMarked(t, p, State{Step: beforeJoin, Quiet: true}, "partitioned")
	wantMarked(t, runProgram(t, sums).draw(Options{Job: Lineage}), State{Step: end}, "partitioned")
}

func TestALostMapOutputIsCrossedOut(t *testing.T) {
	r := runProgram(t, "val pairs = sc.parallelize(Seq((1, 1)), 2)\npairs.groupByKey().count()")
	lostAt := r.Trace.Len()
	r.History.Shuffles[0].Outputs[1].Set(lostAt, "")
	p := r.draw(Options{})
	wantMarked(t, p, State{Step: 0}, "lost")
	wantMarked(t, p, State{Step: lostAt}, "lost", vocab.Partition{RDD: int(r.rdd("pairs")), Index: 1})
}
