package plan

import (
	"encoding/xml"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func operator(name, detail string, line int, inputs ...*history.Operator) *history.Operator {
	return &history.Operator{Name: name, Detail: detail, Site: vocab.Span{Start: 10 * line, Line: line}, Inputs: inputs, Estimate: history.Unmeasured}
}

// filteredJoin has a filter pushed down at step 2, a physical plan at 3, a stage from 4 to 6, and a broadcast from 7.
func filteredJoin() *history.History {
	a, b := operator("Scan", "a<b>.csv", 1), operator("Scan", "b.csv", 2)
	scan := operator("Scan", "b.csv", 2)
	scan.Estimate, scan.Work = 2048, &history.Work{RDD: 1, Shuffle: -1, Rows: 40, Bytes: history.Unmeasured, Step: 6}
	shuffled := operator("Exchange", "hash(id)", 3, scan)
	shuffled.Work = &history.Work{RDD: 2, Shuffle: 0, Rows: 40, Bytes: 1024, Spilled: 4096, Took: 2 * time.Second, Step: 6}
	shuffled.Reasons = []vocab.Message{vocab.Say("why.role.exchange")}
	stage := &history.Stage{RDDs: []int{1, 2}, Created: 4, Attempts: []*history.Attempt{{Partitions: []int{0, 1}, Period: trace.Since(5)}}}
	stage.State.Set(5, history.StageRunning)
	stage.State.Set(6, history.StageDone)
	return &history.History{
		Jobs: []*history.Job{{Stages: []int{0}}}, Stages: []*history.Stage{stage},
		Queries: []*history.Query{{Action: "show", Period: trace.Period{From: 1, Until: 9}, Jobs: []int{0}, Plans: []*history.Plan{
			{Phase: history.AsWritten, Step: 1, Root: operator("Filter", "x > 1", 4, operator("Join", "id", 3, a, b))},
			{Phase: history.Optimized, Step: 2, Root: operator("Join", "id", 3, operator("Filter", "x > 1", 4, a), b)},
			{Phase: history.Physical, Step: 3, Root: operator("SortMergeJoin", "id", 3, a, operator("Sort", "id", 3, shuffled))},
			{Phase: history.Adapted, Step: 7, Root: operator("BroadcastHashJoin", "id", 3, a, operator("BroadcastExchange", "", 3, shuffled))},
		}}},
	}
}

func drawAt(h *history.History, language string, step int, room picture.Point) *Picture {
	options := At(h, nil, step)
	options.Room = room
	return Draw(h, messages.Load(language).About(h), options)
}

var desktop = picture.Point{X: 680, Y: 460}

func TestEachStepShowsWhatIsKnownByThen(t *testing.T) {
	for step, want := range map[int]struct{ has, lacks string }{
		0: {"There is no plan yet", "Scan"},
		2: {"Filter x > 1 · moved", "Join id · moved"},
		3: {"est. 2 KiB", "Stage 0"},
		5: {"Stage 0 · running · 2 tasks", "40 rows"},
		6: {"40 rows · 1 KiB · 4 KiB spilled · 2 s", "est."},
		7: {"Gone: Sort and SortMergeJoin.", "hash(id) · new"},
		8: {"BroadcastHashJoin id · new", "Scan b.csv · new"},
		9: {"BroadcastHashJoin", "· new"},
	} {
		scene := html.UnescapeString(drawAt(filteredJoin(), "en", step, desktop).Marks(picture.State{Step: step}).Scene)
		if !strings.Contains(scene, want.has) || strings.Contains(scene, want.lacks) {
			t.Errorf("step %d should have %q and not %q:\n%s", step, want.has, want.lacks, scene)
		}
	}
}

func TestASelectionLightsItsOperators(t *testing.T) {
	p := drawAt(filteredJoin(), "en", 7, desktop)
	lit := regexp.MustCompile(`class="plan-box" data-state="[^"]*(?:selected|related)"[^>]*><title>(\w+)`)
	for selected, want := range map[vocab.Value][]string{
		vocab.Line(3): {"Exchange", "BroadcastExchange", "BroadcastHashJoin"}, vocab.Stage(0): {"Scan", "Exchange"},
		vocab.Shuffle(0): {"Exchange"}, vocab.Partition{RDD: 1}: {"Scan"}, vocab.RDD(9): nil,
		vocab.Operator{Plan: 3, Index: 4}: {"BroadcastHashJoin"}, vocab.Operator{Plan: 2, Index: 2}: {"Exchange"}, vocab.Operator{Plan: 8}: nil,
	} {
		var got []string
		for _, found := range lit.FindAllStringSubmatch(p.Marks(picture.State{Step: 7, Selected: selected}).Scene, -1) {
			got = append(got, found[1])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s lights %v, want %v", vocab.SubjectOf(selected), got, want)
		}
	}
}

func TestBoxesFitTheRoomAndExportAsXML(t *testing.T) {
	for _, language := range messages.Languages() {
		for _, room := range []picture.Point{desktop, {X: 360, Y: 300}} {
			for step := range 9 {
				p := drawAt(filteredJoin(), language, step, room)
				if p.Bounds().W*LeastScale > room.X {
					t.Errorf("step %d is %v wide in %v", step, p.Bounds().W, room)
				}
				for i, b := range p.boxes {
					if slices.ContainsFunc(p.boxes[:i], func(other *box) bool { return other.Overlap(b.rect) > 0 }) {
						t.Errorf("%s overlaps another box at step %d in %v", b.Name, step, room)
					}
				}
				file := picture.Document(picture.Still{Picture: p, State: picture.State{Step: step}})
				if err := xml.Unmarshal([]byte(file), new(any)); err != nil || strings.Contains(file, "tabindex") || strings.Contains(file, "<b>") || strings.Contains(file, "planPicture.") {
					t.Fatalf("the export of step %d is wrong (%v):\n%s", step, err, file)
				}
			}
		}
	}
}

func TestAPlanThatDoublesIsCutShort(t *testing.T) {
	h, root := filteredJoin(), operator("Scan", "", 1)
	for range 60 {
		root = operator("Join", "", 2, root, root)
	}
	h.Queries[0].Plans[1].Root = root
	if p := drawAt(h, "en", 2, desktop); len(p.boxes) != mostBoxes || !strings.Contains(p.List(2), "is not drawn") {
		t.Errorf("%d boxes:\n%s", len(p.boxes), p.List(2))
	}
}
