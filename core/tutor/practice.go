package tutor

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// practiceLevels is how many levels of generated programs there are, from 1.
	practiceLevels = 3
	// OwnPractice is the id of the questions about the learner's own program.
	OwnPractice = "practice-own"
	// maxPracticeSteps keeps a question small enough to work out by hand.
	maxPracticeSteps = 50_000
)

// practiceID returns the id of a generated lesson, which is all that it takes to make it again.
func practiceID(level, seed int) string { return fmt.Sprintf("practice-%d-%d", level, seed) }

// ParsePracticeID is the inverse of practiceID.
func ParsePracticeID(id string) (level, seed int, ok bool) {
	_, err := fmt.Sscanf(id, "practice-%d-%d", &level, &seed)
	return level, seed, err == nil && 1 <= level && level <= practiceLevels && seed >= 0 && id == practiceID(level, seed)
}

// Practice makes up a program, and returns a lesson of questions about it in one programming language.
func Practice(level, seed int, language string) *Lesson {
	title := vocab.Say("practice.title", vocab.Number(level), vocab.Number(seed))
	return quiz(practiceID(level, seed), title, generate(level, seed).Choose(language))
}

// Quiz returns a lesson of questions about the last job of a scenario that has stages.
// It has no pages if there is no such job, or if the run is too long.
func Quiz(scenario engine.Scenario) *Lesson {
	return quiz(OwnPractice, vocab.Say("practice.own"), scenario)
}

func quiz(id string, title vocab.Message, scenario engine.Scenario) *Lesson {
	label := labeller()
	scenario.Faults = nil
	run := engine.Run(scenario, engine.Options{Record: true, Progress: func(steps int) bool { return steps < maxPracticeSteps }})
	scenario.Language = string(run.Program.Language)
	lesson := &Lesson{ID: id, Title: label(title), Generated: true, Scenarios: map[string]Variants{"": {scenario.Language: scenario}}}
	jobs := slices.DeleteFunc(slices.Clone(run.History.Jobs), func(j *history.Job) bool { return len(j.Stages) == 0 })
	if len(jobs) == 0 || run.Cancelled {
		return lesson
	}
	for _, page := range questionsAbout(run, jobs[len(jobs)-1], label) {
		if len(Open(page, scenario, run).Problems) == 0 { // as a walk may be too long, or no stage skipped
			lesson.Pages = append(lesson.Pages, page)
		}
	}
	if last := len(lesson.Pages) - 1; last >= 0 && id != OwnPractice {
		lesson.Pages[last].After = joined(lesson.Pages[last].After, paragraph("practice.another"))
	}
	return lesson
}

// labeller returns a function that says a message in every language.
func labeller() func(vocab.Message) Label {
	var catalogs []*messages.Catalog
	for _, language := range messages.Languages() {
		catalogs = append(catalogs, messages.Load(language))
	}
	return func(message vocab.Message) Label {
		label := Label{}
		for _, catalog := range catalogs {
			label[catalog.Language] = catalog.About(nil).Text(message)
		}
		return label
	}
}

func questionsAbout(run *engine.Result, job *history.Job, label func(vocab.Message) Label) []*Page {
	h, it, subject := run.History, fmt.Sprintf("job(%d)", job.ID), vocab.Job(job.ID)
	begins := "running " + it
	planned := begins + ", then before handleJobSubmitted.submit"
	question := func(answer, then string, all bool, ask, rule Words, slips ...Reason) *Question {
		return &Question{Ask: ask, Answer: Source{Text: answer}, All: all, Wrong: append(slips, Reason{Text: rule}), Then: Source{Text: then}}
	}
	pages := []*Page{{
		ID: "stages", Title: label(vocab.Say("practice.stages")), Stop: Source{Text: begins},
		Question: question(it+".stages.count", "createResultStage.create", false, said("practice.stages.ask", subject), said("practice.stages.rule"),
			slip(len(job.Stages)-1, "practice.stages.oneShort")),
		Text: paragraph("practice.job", subject, vocab.Code(job.Call.Operator), vocab.Line(job.Call.Site.Line)), After: eachStage(h, job, whyItExists),
	}, {
		ID: "walk", Title: label(vocab.Say("practice.walk")), Stop: Source{Text: begins + ", then getShuffleDependencies.start"},
		Drill: &Drill{Moves: []string{"pop", "push"}, Until: Source{Text: "getShuffleDependencies.return"}}, Panes: []string{"code", "variables"},
		Text: paragraph("practice.walk.text", vocab.RDD(job.RDD)),
	}, {
		ID: "skipped", Title: label(vocab.Say("practice.skipped")), Stop: Source{Text: planned},
		Question: question(it+".stages.skipped", "skipped "+it+".stages #last", true, said("practice.skipped.ask", subject), said("practice.skipped.rule")),
		After:    eachStage(h, job, whetherItRuns),
	}, {
		ID: "tasks", Title: label(vocab.Say("practice.tasks")), Stop: Source{Text: planned},
		Question: question(it+".tasks.count", "handleTaskCompletion.finish", false, said("practice.tasks.ask", subject), said("practice.tasks.rule"),
			slipsInCountingTasks(h, job)...),
		After: eachStage(h, job, itsTasks),
	}}
	if stop, partition, ending := lastPredictablePlace(run.Trace); partition != nil {
		pages = append(pages, &Page{
			ID: "place", Title: label(vocab.Say("practice.place")), Stop: Source{Text: stop}, Dock: "cluster", Text: blockPlaces(h),
			Question: question("$stage.tasks.where(it.index = $id).preferred", "submitMissingTasks.task", true,
				said("practice.place.ask", partition), said("practice.place.rule")),
			After: ending,
		})
	}
	for _, page := range pages {
		if page.Panes = append(page.Panes, "program", "controls", "timeline"); page.Dock == "" {
			page.Dock = "program"
		}
	}
	return pages
}

// blockPlaces says where the files' blocks are, which no pane shows.
func blockPlaces(h *history.History) Words {
	var lines []vocab.Message
	for _, source := range h.Sources {
		for index, hosts := range source.Places {
			if len(hosts) > 0 {
				places := vocab.ListOf(hosts, func(host string) vocab.Text { return vocab.Text(host) })
				lines = append(lines, vocab.Say("practice.place.block", vocab.Partition{RDD: source.RDD, Index: index}, places))
			}
		}
	}
	return bullets(lines)
}

// lastPredictablePlace finds a task that is placed by a cache or a file, and says where its search ends.
// A shuffle's places would take its sizes to work out.
func lastPredictablePlace(steps *trace.Trace) (stop string, partition vocab.Value, ending Words) {
	var asked vocab.Value
	var searches, search int
	for i := range steps.Len() {
		switch step := steps.Step(i); step.Message().Key {
		case "submitMissingTasks.locs":
			asked, searches = step.Args[0], searches+1
		case "getPreferredLocsInternal.cached":
			search, partition, ending = searches, asked, paragraph("practice.place.cached", step.Args[0])
		case "getPreferredLocsInternal.own.source":
			search, partition, ending = searches, asked, paragraph("practice.place.source", step.Args[0])
		}
	}
	return fmt.Sprintf("submitMissingTasks.locs #%d", search), partition, ending
}
