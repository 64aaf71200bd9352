// Replay plays scripted scenarios on one part of the model, so that its answers
// can be compared with recordings of real Spark.
//
//	go run ./tools/workshop/replay scheduler|placement < inputs.jsonl
//
// It reads lines of {"name", "input"} and prints lines of {"name", "expect"}.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// A player turns the input of one scenario into what the recordings expect.
type player func(input json.RawMessage) (any, error)

var players = map[string]player{
	"scheduler": replayScheduler,
	"placement": replayPlacement,
}

func main() {
	if len(os.Args) != 2 || players[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: replay scheduler|placement < inputs.jsonl")
		os.Exit(2)
	}
	if err := replay(players[os.Args[1]], os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

// replay plays every scenario. One that is wrong is reported, and does not stop the others.
func replay(play player, in io.Reader, out io.Writer) error {
	decoder, encoder := json.NewDecoder(in), json.NewEncoder(out)
	var problems []error
	for number := 1; ; number++ {
		var scenario struct {
			Name  string
			Input json.RawMessage
		}
		if err := decoder.Decode(&scenario); err == io.EOF {
			return errors.Join(problems...)
		} else if err != nil {
			return errors.Join(append(problems, fmt.Errorf("scenario %d: %w", number, err))...)
		}
		expect, err := play(scenario.Input)
		if err != nil {
			problems = append(problems, fmt.Errorf("scenario %d, %q: %w", number, scenario.Name, err))
		} else if err := encoder.Encode(map[string]any{"name": scenario.Name, "expect": expect}); err != nil {
			return err
		}
	}
}
