package parser

import (
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Statement is one command, at its place. The plans in it are as they were written.
type Statement struct {
	Command Command
	At      vocab.Span
}

// A Command is one of the types below. A name has its parts, as in sales.orders.
type Command interface{ isCommand() }

type (
	Query struct{ Plan *logical.Plan }
	// A CreateView's Plan gives its columns any names that the statement lists.
	CreateView struct {
		Name                                    []string
		Plan                                    *logical.Plan
		Replace, IfNotExists, Temporary, Global bool
	}
	// A CreateTable is filled from its Query, if it has one. CREATE TEMPORARY VIEW … USING is a Temporary one.
	CreateTable struct {
		Name   []string
		Schema types.Schema // nil if it is not stated
		Storage
		Query                           *logical.Plan
		Replace, IfNotExists, Temporary bool
	}
	// An Insert writes to a Table, or else to the path in its Storage.
	Insert struct {
		Table   []string
		Columns []string // nil for all
		// Static are the partitions that are given a value, which the Query then leaves out. PartitionBy lists all that are named.
		Static map[string]string
		Storage
		Query     *logical.Plan
		Overwrite bool
	}
	Drop struct {
		Name           []string
		View, IfExists bool
	}
	// A Cache with a Query also makes a temporary view of it.
	Cache struct {
		Name  []string
		Query *logical.Plan
		Lazy  bool
		Level string // its storage level, if it is stated
	}
	// An Uncache without a Name is CLEAR CACHE.
	Uncache struct {
		Name     []string
		IfExists bool
	}
	// A Set shows a setting unless it Assigns it, and all of them if it has no Key.
	Set struct {
		Key, Value string
		Assigns    bool
	}
	// A Reset without a Key is of all settings.
	Reset struct{ Key string }
	Use   struct{ Name []string }
	// An Explain's Mode is "", "extended", "formatted", "cost" or "codegen".
	Explain struct {
		Mode      string
		Statement Statement
	}
	// A Describe lists the columns of a table or a query. An Extended one says more.
	Describe struct {
		Plan     *logical.Plan
		Extended bool
	}
	// A Show's What is its first word in lower case, such as "tables", "views" or "columns". Of is the name after IN or FROM.
	Show struct {
		What string
		Of   []string
	}
	// An Other is a statement of which only the Verb is read, such as "MERGE" or "CREATE DATABASE".
	// It is Quiet if it runs no job and changes nothing that a query could see.
	Other struct {
		Verb  string
		Quiet bool
	}
)

// Storage says how a table is kept.
type Storage struct {
	Format      string            // in lower case, if it is stated
	Options     map[string]string // under keys in lower case; a LOCATION is "path"
	PartitionBy []string
	BucketBy    []string
	Buckets     int
}

func (Query) isCommand()       {}
func (CreateView) isCommand()  {}
func (CreateTable) isCommand() {}
func (Insert) isCommand()      {}
func (Drop) isCommand()        {}
func (Cache) isCommand()       {}
func (Uncache) isCommand()     {}
func (Set) isCommand()         {}
func (Reset) isCommand()       {}
func (Use) isCommand()         {}
func (Explain) isCommand()     {}
func (Describe) isCommand()    {}
func (Show) isCommand()        {}
func (Other) isCommand()       {}
