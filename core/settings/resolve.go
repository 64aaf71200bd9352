package settings

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Given is a setting's value as an application has it.
type Given struct {
	Text string
	// At is its place in the program. It is zero for a flag of the command.
	At vocab.Span
	// Late is set if it was given when the driver's JVM was running already.
	Late bool
}

// A Remark is something to say about a setting, at its place.
type Remark struct {
	At      vocab.Span
	Message vocab.Message
}

// A Choice is the value that a setting has in a run.
type Choice struct {
	Name string
	// Text is the value that counts, or empty for the default. Edited is set if it is the learner's.
	Text   string
	Edited bool
	// Origin says where it comes from, or why the program's does not count.
	Origin vocab.Message
}

// An Outcome is what the settings make of a run.
type Outcome struct {
	Cluster cluster.Spec
	Context rdd.Settings
	// Choices has one for each row of the table.
	Choices []Choice
	Remarks []Remark

	master                             master
	instances, executorCores, coresMax int
	allocationFile                     string
	sql                                SQL
}

type resolver struct {
	Outcome
	given  map[string]Given
	edits  map[string]string
	pinned bool
	// ownHosts is set if the learner has decided which executors there are.
	ownHosts bool
}

// Resolve applies an application's settings to the cluster that the learner chose, whose edits win.
// The refusal is set if Spark would not start. The files may be nil.
func Resolve(chosen cluster.Spec, given map[string]Given, files data.Files) (o Outcome, refusal *Remark) {
	r := &resolver{given: given, edits: chosen.Settings, pinned: chosen.Pinned}
	placed := slices.ContainsFunc(chosen.Sources, func(s cluster.Source) bool { return len(s.Places) > 0 })
	r.ownHosts = chosen.Hosts != nil || placed || chosen.Pinned && !r.editsHosts()
	r.Cluster, r.Cluster.Settings, r.Cluster.Pinned = chosen, nil, false
	for _, name := range slices.Sorted(maps.Keys(r.edits)) {
		if _, known := Find(name); !known {
			return o, &Remark{Message: vocab.Say("settings.unknown", vocab.Code(name))}
		}
	}
	for _, s := range table {
		choice, refusal := r.choose(s)
		if refusal != nil {
			return o, refusal
		}
		r.Choices = append(r.Choices, choice)
	}
	if !r.ownHosts {
		refusal = r.arrangeHosts()
	} else if most, cpus := r.Cluster.MostCores(), r.Cluster.CPUsPerTask(); most < cpus {
		refusal = &Remark{r.placeOf(taskCPUs), vocab.Say("settings.tooFewCores", vocab.Number(most), vocab.Number(cpus))}
	}
	if r.master.manager == local {
		r.Context.LocalCores = cmp.Or(r.master.cores, r.Cluster.Cores())
	}
	r.Context.GroupsAsLocal = !r.ownHosts && (r.master.manager == anyManager || r.master.manager == local)
	r.readPools(files)
	r.remarkOnUnmodelled()
	slices.SortStableFunc(r.Remarks, func(a, b Remark) int { return a.At.Start - b.At.Start })
	return r.Outcome, refusal
}

func (r *resolver) editsHosts() bool {
	return slices.ContainsFunc(table, func(s Setting) bool { return r.edits[s.Name] != "" && (s.Name == Master || shapesHosts(s.Name)) })
}

func (r *resolver) remark(at vocab.Span, message vocab.Message) {
	r.Remarks = append(r.Remarks, Remark{at, message})
}

// placeOf is where the program gives the first of these settings that it gives.
func (r *resolver) placeOf(names ...string) vocab.Span {
	for _, name := range names {
		if given, found := r.given[name]; found && r.edits[name] == "" {
			return given.At
		}
	}
	return vocab.Span{}
}

// choose decides one setting's value, and applies it.
func (r *resolver) choose(s Setting) (Choice, *Remark) {
	given, isGiven := r.given[s.Name]
	edit := cmp.Or(r.edits[s.Name], s.get(&r.Outcome))
	if edit != "" {
		if isGiven && !s.same(given.Text, edit) {
			r.remark(given.At, overruled(s, given))
		}
		return r.apply(s, Given{Text: edit}, Choice{s.Name, edit, true, vocab.Say("settings.from.cluster")})
	}
	switch {
	case !isGiven:
		return Choice{Name: s.Name}, nil
	case s.Name == DriverMemory && given.Late:
		return Choice{Name: s.Name, Origin: vocab.Say("settings.from.late", vocab.Code(given.Text))}, nil
	case r.pinned && s.Name != Master && s.bearsOnCluster(given.Text):
		if !s.same(given.Text, s.Default) {
			r.remark(given.At, overruled(s, given))
		}
		return Choice{Name: s.Name, Origin: vocab.Say("settings.from.overruled", vocab.Code(given.Text))}, nil
	case given.At.Line == 0:
		return r.apply(s, given, Choice{s.Name, given.Text, false, vocab.Say("settings.from.flag")})
	}
	return r.apply(s, given, Choice{s.Name, given.Text, false, vocab.Say("settings.from.program", vocab.Line(given.At.Line))})
}

func overruled(s Setting, given Given) vocab.Message {
	return vocab.Say("settings.overruled", vocab.Code(s.Name), vocab.Code(given.Text))
}

func (s Setting) same(a, b string) bool {
	var first, second Outcome
	return s.set(&first, a) && s.set(&second, b) && s.get(&first) == s.get(&second)
}

// bearsOnCluster tells the cluster's settings from those of the driver, such as the default parallelism.
func (s Setting) bearsOnCluster(text string) bool {
	var o Outcome
	s.set(&o, text)
	return o.Context == rdd.Settings{} && s.Name != Parallelism && !isSQL(s.Name)
}

// apply sets a value, unless it does not count in this run.
func (r *resolver) apply(s Setting, given Given, choice Choice) (Choice, *Remark) {
	ignored := !r.ownHosts && r.master.manager.ignores(s)
	trial := r.Outcome
	if valid := s.set(&trial, given.Text); !valid && (s.scope != onClusters || r.master.manager != local) {
		return choice, &Remark{given.At, s.refusal(given.Text)}
	} else if !valid || ignored {
		s.unset(&r.Outcome)
		choice.Origin = vocab.Say("settings.from.ignored", vocab.Code(r.master.url))
		if s.Name == maxFailures {
			r.remark(given.At, vocab.Say("settings.localFailures", vocab.Code(r.master.url)))
		}
		return choice, nil
	}
	if problem, impossible := trial.Cluster.Problem(); impossible && choice.Edited {
		return choice, &Remark{given.At, problem}
	} else if impossible {
		r.remark(given.At, vocab.Say("settings.outOfRange", vocab.Code(s.Name), problem))
		return Choice{Name: s.Name}, nil
	}
	r.Outcome = trial
	if asksForHosts := s.Name == Master && (r.master.manager == local || r.master.manager == localCluster); r.ownHosts && (asksForHosts || shapesHosts(s.Name)) {
		choice.Origin = vocab.Say("settings.from.ownHosts")
		if !choice.Edited {
			r.remark(given.At, vocab.Say("settings.ownHosts", vocab.Code(s.Name), vocab.Code(given.Text)))
		}
	}
	return choice, nil
}

func (s Setting) refusal(text string) vocab.Message {
	if s.Name == Master {
		return refuseMaster(text)
	}
	return vocab.Say("settings.badValue", vocab.Code(s.Name), vocab.Text(text), s.Type)
}

// Edit gives a setting the learner's own value. An empty text leaves it to the program again.
func Edit(spec *cluster.Spec, name, text string) {
	if s, known := Find(name); known {
		o := Outcome{Cluster: *spec}
		s.unset(&o)
		*spec = o.Cluster
	}
	edits := map[string]string{name: strings.TrimSpace(text)} // a new map, since a copy of the Spec may be kept for undo
	for other, edit := range spec.Settings {
		edits[other] = cmp.Or(edits[other], edit)
	}
	if strings.TrimSpace(text) == "" {
		delete(edits, name)
	}
	if spec.Settings = edits; len(edits) == 0 {
		spec.Settings = nil
	}
}

// Problem says why the learner's cluster cannot exist whatever the program sets, if it cannot.
func Problem(chosen cluster.Spec) (vocab.Message, bool) {
	if problem, impossible := chosen.Problem(); impossible {
		return problem, true
	}
	if _, refusal := Resolve(chosen, nil, nil); refusal != nil {
		return refusal.Message, true
	}
	return vocab.Message{}, false
}
