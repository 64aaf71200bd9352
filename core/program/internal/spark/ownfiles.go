package spark

import (
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The files that a program opens itself, without Spark, are on the same disk as those of its RDDs.

func (h *Host) ReadFile(at vocab.Span, name string, most int) (string, *data.Gap) {
	name = data.CleanPath(name)
	code := vocab.Code(name)
	if folder, written := h.disk.folderAt(name); written && folder.gap != nil {
		return "", folder.gap
	}
	switch entry, exists := h.disk.Stat(name); {
	case !exists || entry.Folder:
		return "", &data.Gap{At: at, Message: vocab.Say("rows.missingOwnFile", code), Path: name}
	case entry.Size > int64(most):
		return "", &data.Gap{At: at, Message: vocab.Say("rows.limit.ownFile", code, vocab.Bytes(most)), Limit: true}
	}
	text, err := h.disk.Read(name)
	if err != nil {
		return "", &data.Gap{At: at, Message: vocab.Say("rows.unreadable", code, vocab.Text(err.Error()))}
	} else if !utf8.ValidString(text) {
		return "", &data.Gap{At: at, Message: vocab.Say("rows.notText", code)}
	}
	return text, nil
}

func (h *Host) WriteFile(name, text string, gap *value.Gap) {
	name = data.CleanPath(name)
	h.disk.folders[name], h.disk.saved[name] = savedFolder{gap: gap}, text
	if gap != nil {
		delete(h.disk.saved, name)
	}
}
