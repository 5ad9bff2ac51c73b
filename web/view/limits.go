package view

// Every list is paged or capped, so that no page grows with the catalog.
const (
	// PageSize is the length of one page of a list that is a page's subject.
	PageSize = 50
	// MostRows and MostCards cap a list that is one part of a page.
	MostRows  = 30
	MostCards = 12
	// MostNamed caps a list within a line.
	MostNamed = 4
	// MostRemaining caps the subscribers of one standing that a deprecation names.
	MostRemaining = 8
	// MostAtAGlance caps the channels beside an event's name.
	MostAtAGlance = 2
	// mostContents caps "on this page".
	mostContents = 60
)

// First returns at most n items.
func First[T any](items []T, n int) []T { return items[:min(n, len(items))] }
