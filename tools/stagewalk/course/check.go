package course

import (
	"encoding/json"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// CheckOptions say what to check.
type CheckOptions struct {
	// Only is the folder of one lesson, or "" for all.
	Only string
	// Transcript, if set, gets each page in English as the learner meets it.
	Transcript io.Writer
}

// Check compiles the lessons in files and runs every stop, query, answer, solution and cheat,
// in each language and each programming language. Its error is Problems.
func Check(files fs.FS, options CheckOptions) (*tutor.Course, error) {
	c := compile(files, options.Only)
	if len(c.problems) > 0 {
		return nil, c.problems.sorted()
	}
	for _, l := range c.lessons {
		(&checker{lesson: l, options: options, runs: map[string]*engine.Result{}}).check()
	}
	if len(c.problems) > 0 {
		return nil, c.problems.sorted()
	}
	return c.course, nil
}

// A checker checks one lesson.
type checker struct {
	*lesson
	options CheckOptions
	runs    map[string]*engine.Result // by the scenario's JSON
}

func (c *checker) check() {
	for language, doc := range c.translations {
		c.checkDrift(language, doc)
	}
	for _, preferred := range []string{tutor.Scala, tutor.Python} {
		for _, p := range c.pages {
			c.checkPage(p, preferred)
		}
	}
	entries, _ := fs.ReadDir(c.compiler.files, c.folder) // it was read a moment ago
	for _, entry := range entries {
		if among(path.Ext(entry.Name()), ".scala .py "+setupExtension) && !c.used[entry.Name()] {
			c.compiler.file(path.Join(c.folder, entry.Name())).errorf(0, "no page uses this file")
		}
	}
}

// run runs a scenario once, and reports what is wrong with the scenario itself.
func (c *checker) run(scenario engine.Scenario, program string, line int) (run *engine.Result, sound bool) {
	key, _ := json.Marshal(scenario) // plain data always encodes
	if run = c.runs[string(key)]; run == nil {
		run = record(scenario)
		c.runs[string(key)] = run
	}
	known := len(c.compiler.problems)
	say := messages.Load(messages.English).About(run.History)
	source := c.compiler.file(path.Join(c.folder, c.programFiles(program)[scenario.Language]))
	for _, d := range run.Program.Diagnostics {
		source.errorf(d.Span.Line, "%s", say.Text(d.Message))
	}
	for _, key := range run.Program.Unused {
		c.source.errorf(line, "the setup assumes %q, which the program never asks about", key)
	}
	if problem, found := settings.Problem(scenario.Cluster); found {
		c.source.errorf(line, "%s", say.Text(problem))
	}
	for i, fault := range run.Faults {
		if fault.Step < 0 {
			c.source.errorf(line, "fault %d of the setup does nothing: %s", i+1, say.Text(fault.Problem))
		}
	}
	return run, len(c.compiler.problems) == known
}

func (c *checker) checkPage(p *page, preferred string) {
	variants := c.Scenarios[p.Scenario]
	scenario := variants.Choose(preferred)
	run, sound := c.run(scenario, p.program, p.section.line)
	if !sound {
		return
	}
	report := func(doc *document, problems ...tutor.Problem) {
		for _, problem := range problems {
			if len(variants) > 1 {
				doc.errorf(problem.Line, "in %s: %v", scenario.Language, problem.Err)
			} else {
				doc.errorf(problem.Line, "%v", problem.Err)
			}
		}
	}
	scene := tutor.Open(p.Page, scenario, run)
	if report(c.source, scene.Problems...); len(scene.Problems) > 0 {
		return
	}
	for _, assert := range p.asserts {
		if _, err := scene.Holds(assert.Text); err != nil {
			report(c.source, tutor.Problem{Line: assert.Line, Err: err})
			continue
		}
		_, problems := scene.Read(tutor.Prose{{Kind: tutor.Query, Text: assert.Text, Line: assert.Line}}, scene.Step, preferred)
		report(c.source, problems...)
	}
	report(c.source, proseProblems(p, scene, preferred)...)
	c.checkReferences(c.source, p.proseIn(messages.English))
	for language, doc := range c.translations {
		c.checkReferences(doc, p.proseIn(language))
	}
	switch {
	case p.Question != nil:
		c.checkQuestion(p, scene)
	case p.Challenge != nil:
		c.checkChallenge(p, scene, scenario, run)
	}
	if c.options.Transcript != nil && (preferred == tutor.Scala || len(variants) > 1) {
		transcript{c.options.Transcript, messages.Load(messages.English).About(run.History), scene, run, preferred}.write(c.Lesson)
	}
}

// proseProblems reads the English. A translation has the same queries, or has drifted.
func proseProblems(p *page, scene *tutor.Scene, preferred string) []tutor.Problem {
	_, problems := scene.Read(p.After[messages.English], scene.Then, preferred)
	for _, words := range append([]tutor.Words{p.Text}, p.passages...) {
		_, more := scene.Read(words[messages.English], scene.Step, preferred)
		problems = append(problems, more...)
	}
	return problems
}

// checkReferences looks up terms, and links to other lessons when all of them have been read.
func (c *checker) checkReferences(doc *document, prose tutor.Prose) {
	prose.Walk(func(n tutor.Node) {
		if _, known := c.compiler.course.Term(n.Text); n.Kind == tutor.Glossed && !known {
			doc.errorf(n.Line, "the glossary has no term %q", n.Text)
		}
		if target, found := strings.CutPrefix(n.Text, "#/lessons/"); found && n.Kind == tutor.Link && c.options.Only == "" {
			id, pageID, _ := strings.Cut(target, "/")
			if l := c.compiler.course.Lesson(id); l == nil || pageID != "" && l.PageIndex(pageID) < 0 {
				doc.errorf(n.Line, "there is no lesson or page %q", target)
			}
		}
	})
}

// checkQuestion makes sure that every wrong answer gets a reason.
func (c *checker) checkQuestion(p *page, scene *tutor.Scene) {
	round := scene.Rounds[0]
	possible := slices.Concat(round.Candidates, vocab.ListOf(p.Question.Choices, func(c tutor.Choice) vocab.Text { return vocab.Text(c.Key) }))
	if round.Input == tutor.ByNumber {
		possible = vocab.List{vocab.Number(-1)}
	}
	for _, answer := range possible {
		if verdict := scene.Judge(round, vocab.List{answer}); !verdict.Right && verdict.Reason == nil && verdict.Message.Key == "" {
			c.source.errorf(p.section.exercise.line, `some wrong answers get no reason: add a "wrong:" that serves for the rest`)
			return
		}
	}
}

func (c *checker) checkChallenge(p *page, scene *tutor.Scene, start engine.Scenario, run *engine.Result) {
	line := p.section.exercise.line
	checks := scene.Assess(start, run)
	if tutor.Solved(checks) {
		c.source.errorf(line, "in %s the starting program already meets this challenge", start.Language)
	}
	for _, check := range checks {
		if check.Guard && !check.Met && tutor.RanToEnd(run) {
			c.source.errorf(line, "in %s the starting program breaks a guard: %s", start.Language, describe(check))
		}
	}
	if checks, ran := c.attempt(p, scene, p.solution, start.Language, true); ran {
		for _, check := range checks {
			if !check.Met {
				c.source.errorf(p.solution.line, "in %s the solution does not meet: %s", start.Language, describe(check))
			}
		}
	}
	for _, cheat := range p.cheats {
		if checks, ran := c.attempt(p, scene, cheat, start.Language, false); ran && tutor.Solved(checks) {
			c.source.errorf(cheat.line, "in %s the cheat %q passes: add a guard against it", start.Language, cheat.value)
		}
	}
}

// attempt assesses a solution or a cheat. A cheat need not exist in both programming languages.
func (c *checker) attempt(p *page, scene *tutor.Scene, a attempt, language string, required bool) (checks []tutor.Check, ran bool) {
	scenario, exists := a.variants[language]
	if !exists {
		if required || len(c.Scenarios[p.Scenario]) == 1 {
			c.source.errorf(a.line, "the page has a program in %s, but there is no %s%s", language, a.value, extensions[language])
		}
		return nil, false
	}
	program, _ := c.overlay(p, a.field)
	run, sound := c.run(scenario, program, a.line)
	if !sound {
		return nil, false
	}
	return scene.Assess(scenario, run), true
}

func describe(check tutor.Check) string {
	say := messages.Load(messages.English).About(nil)
	switch {
	case check.Problem != nil:
		return plain(say, check.Text[messages.English]) + " (" + check.Problem.Err.Error() + ")"
	case check.Text != nil:
		return plain(say, check.Text[messages.English])
	}
	return say.Text(check.Message)
}
