package container

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// arrange picks out the parts of one log, in the order in which they were written.
func (r *Reader) arrange(files []File) ([]File, error) {
	if len(files) > MaxFiles {
		return nil, refuse("", vocab.Say("log.error.manyFiles", vocab.Number(MaxFiles)))
	}
	for _, file := range files {
		r.Finished = r.Finished || isMarker(file) && !strings.HasSuffix(file.Name, ".inprogress")
	}
	if len(files) != 1 || isMarker(files[0]) {
		files = slices.DeleteFunc(slices.Clone(files), func(f File) bool { return isMarker(f) || isClutter(f) })
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	files = r.withoutStrays(files)
	parts, logs := rollingParts(files)
	switch {
	case len(files) == 0:
		return nil, refuse("", vocab.Say("log.error.noFiles"))
	case isDatabricksRollover(files):
		return append(files[1:], files[0]), nil
	case len(logs) > 1:
		return nil, refuse("", vocab.Say("log.error.several", vocab.ListOf(logs, func(name string) vocab.Code { return vocab.Code(path.Base(name)) })))
	case len(parts) > 0:
		return r.sequence(parts)
	}
	return files, nil
}

// isMarker recognises the empty file whose name tells a rolling log's state.
func isMarker(file File) bool { return strings.HasPrefix(path.Base(file.Name), "appstatus_") }

// isClutter recognises what Hadoop and desktops leave beside files.
func isClutter(file File) bool {
	name := path.Base(file.Name)
	return strings.HasPrefix(name, ".") || name == "Thumbs.db" || name == "desktop.ini" || name == "_SUCCESS"
}

// withoutStrays leaves out what lies beside a log and is none, unless nothing would remain.
func (r *Reader) withoutStrays(files []File) []File {
	if _, logs := rollingParts(files); len(logs) < 2 {
		return files
	}
	var kept []File
	var strays vocab.List
	for _, file := range files {
		name := path.Base(file.Name)
		if parts, _ := rollingParts([]File{file}); len(parts) > 0 || name == "eventlog" || strings.HasPrefix(name, "eventlog-2") || r.mayBeLog(file) {
			kept = append(kept, file)
		} else {
			strays = append(strays, vocab.Code(name))
		}
	}
	if len(kept) == 0 || len(strays) == 0 {
		return files
	}
	r.warn(File{}, vocab.Say("log.warning.strays", strays))
	return kept
}

// mayBeLog looks at the start of a file. One that cannot be looked into is not ruled out.
func (r *Reader) mayBeLog(file File) bool {
	content, err := r.open(file)
	if err != nil {
		return true
	}
	defer content.close()
	start, _ := content.Peek(4096)
	return isZip(content.Reader) || isTar(content.Reader) || bytes.Contains(start, []byte(`"Event"`))
}

// isDatabricksRollover recognises "eventlog" followed by its older parts, "eventlog-DATE.gz".
func isDatabricksRollover(sorted []File) bool {
	return path.Base(sorted[0].Name) == "eventlog" &&
		!slices.ContainsFunc(sorted[1:], func(f File) bool { return !strings.HasPrefix(f.Name, sorted[0].Name+"-") })
}

// A part is a file named events_NUMBER_APPLICATION[.codec][.compact].
type part struct {
	File
	number  int
	compact bool
}

// rollingParts returns the files that are parts, and a name for each log that the files belong to.
func rollingParts(files []File) (parts []part, logs []string) {
	for _, file := range files {
		folder, name := path.Split(file.Name)
		rest, rolling := strings.CutPrefix(name, "events_")
		digits, rest, _ := strings.Cut(rest, "_")
		log := file.Name
		if number, err := strconv.Atoi(digits); rolling && err == nil && number > 0 {
			parts = append(parts, part{file, number, strings.HasSuffix(name, ".compact")})
			application, _, _ := strings.Cut(rest, ".")
			log = folder + "eventlog_v2_" + application
		}
		logs = append(logs, log)
	}
	slices.Sort(logs)
	return parts, slices.Compact(logs)
}

// sequence orders the parts and checks that none is missing. A compacted part replaces all up to its number.
func (r *Reader) sequence(parts []part) (files []File, err error) {
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(a.number, b.number) })
	want := 1
	for i, p := range slices.Backward(parts) {
		if p.compact {
			parts, want, r.Lacking = parts[i:], p.number, true
			r.warn(p.File, vocab.Say("log.warning.compacted"))
			break
		}
	}
	for _, p := range parts {
		switch {
		case p.number > want:
			return nil, refuse(p.Name, vocab.Say("log.error.missingPart", vocab.Number(want)))
		case p.number == want: // and not a second copy, such as one that was unpacked beside the first
			files, want = append(files, p.File), want+1
		}
	}
	return files, nil
}
