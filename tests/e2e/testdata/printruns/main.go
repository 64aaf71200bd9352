// Printruns prints every step of some runs, with its arguments, time and variables.
// A test compares what it prints natively with what it prints in a browser.
package main

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"

	"github.com/stagewalk/stagewalk/core/engine"
)

//go:embed scenarios.json
var scenariosFile []byte

func main() {
	var scenarios []engine.Scenario
	if err := json.Unmarshal(scenariosFile, &scenarios); err != nil {
		panic(err)
	}
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for number, scenario := range scenarios {
		run := engine.Run(scenario, engine.Options{Record: true})
		for i := range run.Trace.Len() {
			step := run.Trace.Step(i)
			fmt.Fprint(out, "scenario ", number, ", step ", i, ": ", step.Message(), step.Frame.Args, run.History.Clock.At(i))
			for _, v := range append(step.Frame.Variables(i), run.Trace.Globals...) {
				fmt.Fprint(out, " ", v.Name, "=", v.At(i))
			}
			fmt.Fprintln(out)
		}
	}
}
