package data_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/data"
)

func TestEachRecordIsReadOnceWhereverAFileIsCut(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		delimiter, endings := "", []string{"\n", "\r\n"}
		if random.IntN(2) == 0 {
			delimiter = []string{";", "<>", "END"}[random.IntN(3)]
			endings = []string{delimiter}
		}
		var want, got []string
		var text string
		for range 1 + random.IntN(6) {
			want = append(want, strings.Repeat("x", random.IntN(4)))
			text += want[len(want)-1] + endings[random.IntN(len(endings))]
		}
		size := int64(1 + random.IntN(9))
		for _, split := range data.Splits(text, size) {
			split.Delimiter = delimiter
			for _, line := range split.Lines {
				got = append(got, line)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%q in splits of %d: got %q", text, size, got)
		}
	}
}

func TestBadBytesAreReplacedAsTheJVMDoes(t *testing.T) {
	for text, want := range map[string]string{
		"caf\xe9": "caf?", "\xe4\xb8 x": "? x", "\xc0\xaf": "??", "\xed\xa0\x80.": "?.", "\xed\x95\x9c\xff": "한?",
	} {
		if got := strings.ReplaceAll(data.Decode(text), "\uFFFD", "?"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPathsFindFilesAsHadoopDoes(t *testing.T) {
	files := data.Folder{"d/a.txt": "", "d/b.log": "", "d/_SUCCESS": "", "d/.a.crc": "", "e/a.txt": ""}
	for paths, want := range map[string]string{
		"./d/": "d/a.txt d/b.log", "*/a.*": "d/a.txt e/a.txt", "e,d/b.log": "e/a.txt d/b.log", "{e,d}/?.txt": "d/a.txt e/a.txt",
		"d/[^a]*": "d/b.log", "d/[!a]*": "d/b.log", "d,f": "missing f", "d/_SUCCESS": "missing d/_SUCCESS",
	} {
		entries, missing := data.Find(files, paths)
		var got []string
		for _, entry := range entries {
			got = append(got, entry.Path)
		}
		if missing != "" {
			got = append(got, "missing", missing)
		}
		if diff := cmp.Diff(want, strings.Join(got, " ")); diff != "" {
			t.Errorf("%s: %s", paths, diff)
		}
	}
}

func TestGeneratorsDrawAsJavasAndPythonsDo(t *testing.T) {
	if got := data.NewJavaRandom(42).Bits(32); got != -1170105035 {
		t.Errorf("new Random(42).nextInt() gave %d", got)
	}
	if got := data.NewTwister(42).Float(); got != 0.6394267984578837 {
		t.Errorf("Random(42).random() gave %v", got)
	}
}

func TestDistinctCountsAreSparksOrElseUnknown(t *testing.T) {
	for _, test := range []struct {
		distinct int
		want     int64 // 0 where Spark corrects for bias
	}{{100, 99}, {350, 353}, {1000, 0}, {9000, 8987}} {
		halves := []*data.Registers{data.NewRegisters(data.PrecisionFor(0.05)), data.NewRegisters(data.PrecisionFor(0.05))}
		for n := 1; n <= test.distinct; n++ {
			halves[n%2].Add(data.Murmur64(strconv.Itoa(n)))
		}
		if got, known := halves[0].Merged(halves[1]).Estimate(); known != (test.want > 0) || known && got != test.want {
			t.Errorf("%d distinct rows: got %d (known: %v), want %d", test.distinct, got, known, test.want)
		}
	}
}
