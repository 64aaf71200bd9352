package settings

import (
	"maps"
	"regexp"
	"strings"
)

// This file reads the flags of spark-submit, which spark-shell and pyspark take too.

// flagSettings gives the setting that each flag stands for.
var flagSettings = map[string]string{
	"--master": Master, "--name": "spark.app.name", "--deploy-mode": "spark.submit.deployMode",
	"--num-executors": instances, "--executor-cores": executorCores, "--total-executor-cores": coresMax,
	"--executor-memory": ExecutorMemory, "--driver-memory": DriverMemory, "--properties-file": propertiesFile,
}

// propertiesFile stands among the settings for the flag that names a file of more of them.
const propertiesFile = "--properties-file"

var (
	shellWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	// A tutorial's placeholder, or a variable of the shell.
	placeholder = regexp.MustCompile("[$<`]|\\.\\.\\.|…|\\[[A-Za-z]\\]")
	unquoter    = strings.NewReplacer(`"`, "", `'`, "", `\[`, "[", `\]`, "]", `\*`, "*")
)

// A Flag is one setting on a command line. It stands in the bytes from Start to End.
type Flag struct {
	Name, Text string
	Start, End int
}

// ReadFlags reads what follows the command's name, up to the application's file.
// A flag of its own, such as --master, wins over --conf.
func ReadFlags(line string) map[string]Flag {
	words := shellWord.FindAllStringIndex(strings.ReplaceAll(strings.ReplaceAll(line, "\\\n", " \n"), "\\\r\n", " \r\n"), -1)
	word := func(i int) string { return unquoter.Replace(line[words[i][0]:words[i][1]]) }
	confs, own := map[string]Flag{}, map[string]Flag{}
	for i := 0; i < len(words) && strings.HasPrefix(word(i), "-"); i++ {
		start := words[i][0]
		flag, text, joined := strings.Cut(word(i), "=")
		takesNone := flag == "--verbose" || flag == "-v" || flag == "--supervise" || flag == "--load-spark-defaults"
		if !joined && !takesNone && i+1 < len(words) {
			i++
			text = word(i)
		}
		if name, setting, isPair := strings.Cut(text, "="); placeholder.MatchString(text) || text == "" {
			continue
		} else if isPair && (flag == "--conf" || flag == "-c") {
			confs[name] = Flag{name, setting, start, words[i][1]}
		} else if name := flagSettings[flag]; name != "" {
			own[name] = Flag{name, text, start, words[i][1]}
		}
	}
	maps.Copy(confs, own)
	return confs
}

// mention is in every program that gives a setting, and in some that do not.
var mention = regexp.MustCompile(`(?i:master|\bconf|SparkConf|propert|props)|SparkContext\s*\(|SUBMIT_ARGS|(spark-shell|spark-submit|pyspark) +[-\\]`)

// MayBeIn reports whether a program's text might give any setting.
func MayBeIn(program string) bool { return mention.MatchString(program) }
