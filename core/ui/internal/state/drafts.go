package state

import (
	"time"

	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Drafting holds the keys of the drafts that a session may still change. Any may be empty.
type Drafting struct {
	// Open receives the session's edits.
	Open string
	// Undone holds the newest version for as long as Redo leads to it.
	Undone string
	// Name is that of the work in hand, which its next version takes over.
	Name string
}

// DraftsDialog is the popup that shows EarlierWork.
const DraftsDialog = "drafts"

// EarlierWork is the state of that dialog. It is empty while the dialog is closed.
type EarlierWork struct {
	// Drafts is newest first.
	Drafts []Draft
	// Deleted is what can still be had back.
	Deleted []save.Draft
}

// A Draft is a program that is kept in the browser under Key.
type Draft struct {
	Key, Name, Program string
	Saved              time.Time
	// Files are the paths of its data files.
	Files []string
	// Open is set on the one that the playground holds.
	Open bool
	// Problem says why it cannot be read, if it cannot.
	Problem vocab.Message
}
