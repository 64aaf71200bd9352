package vocab

// A Span is a stretch of the text that the user typed or pasted.
type Span struct {
	Start, End   int // byte offsets; End is exclusive
	Line, Column int // of Start, from 1; Column counts characters
}
