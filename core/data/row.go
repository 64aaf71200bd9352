// Package data is what tasks compute with, apart from any language: rows, the tables that decide
// their order after a shuffle, and the random generators that deal and sample them.
package data

// A Row is one element of an RDD. Only the program's language can look inside it.
type Row interface {
	// TypeName is how a message names the row's type, such as "Int".
	TypeName() string
}
