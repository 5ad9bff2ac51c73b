package view

// Every list is paged or capped, so that no page grows with the catalog.
const (
	// PageSize is the length of one page of a list that is a page's subject.
	PageSize = 50
	// MaxRows and MaxCards cap a list that is one part of a page.
	MaxRows  = 30
	MaxCards = 12
	// MaxNamed caps a list within a line.
	MaxNamed = 4
	// MaxRemaining caps the subscribers of one standing that a deprecation names.
	MaxRemaining = 8
	// MaxAtAGlance caps the channels beside an event's name.
	MaxAtAGlance = 2
	// maxContents caps "on this page".
	maxContents = 60
)

// First returns at most n items.
func First[T any](items []T, n int) []T { return items[:min(n, len(items))] }
