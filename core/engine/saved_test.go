package engine_test

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
)

func TestASavedFolderIsReadBackOnlyIfItsTextIsKnown(t *testing.T) {
	const pairs, text, unknown = "a = sc.parallelize([(1, 'x')], 1)\n", "'org.apache.hadoop.mapred.TextOutputFormat'", "⟨unknown⟩"
	for save, want := range map[string]string{
		"a.saveAsHadoopFile('out', " + text + ")":                                                           `['1\tx']`,
		"a.saveAsHadoopFile('out', 'my.OwnFormat')":                                                         unknown,
		"a.saveAsHadoopFile('out', " + text + ", keyConverter='my.Converter')":                              unknown,
		"a.saveAsHadoopFile('out', " + text + ", conf={'mapreduce.output.textoutputformat.separator': ''})": unknown,
		"a.mapValues(lambda v: 1e10).saveAsHadoopFile('out', " + text + ")":                                 unknown,
		"sc._jsc.hadoopConfiguration().set('mapred.output.compress', 'true'); a.saveAsTextFile('out')":      unknown,
	} {
		result := engine.Run(engine.Scenario{Program: pairs + save + "\nprint(sc.textFile('out').collect())"}, engine.Options{ForOutput: true})
		if got := strings.TrimSpace(result.Program.Output()); got != want {
			t.Errorf("%s\ngot %s, want %s", save, got, want)
		}
	}
}
