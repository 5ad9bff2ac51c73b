package catalog

import (
	"cmp"
	"slices"
)

// Status is a stage in the life of an event or a field.
type Status string

// The statuses, in order.
const (
	Draft      Status = "draft"
	Active     Status = "active"
	Deprecated Status = "deprecated"
	Retired    Status = "retired"
)

// Deprecation announces the end of an event or a field. Sunset is its last day.
type Deprecation struct {
	Since, Sunset    *Fact[Date]
	ReplacedBy, Note *Text
	// SunsetWritten reports that the key is there, even if its date cannot be read.
	SunsetWritten bool
}

// Stated reports whether any part of a deprecation is stated.
func (d Deprecation) Stated() bool {
	return d.Since != nil || d.Sunset != nil || d.ReplacedBy != nil || d.Note != nil
}

// status moves a declared status forward as the dates pass, and never back.
func (d Deprecation) status(declared Status, today Date) Status {
	switch {
	case declared == Draft || declared == Retired:
		return declared
	case d.Sunset != nil && d.Sunset.Value < today:
		return Retired
	case declared == Deprecated || d.Stated() && d.Since.Get() <= today:
		return Deprecated
	}
	return Active
}

// StatusOn returns the contract's status on a given day.
func (c *Contract) StatusOn(today Date) Status {
	return c.Deprecation.status(c.Status.Get(), today)
}

// StatusOn returns a field's status on a given day. The contract may be nil.
func (f *FieldContract) StatusOn(today Date) Status {
	switch {
	case f == nil:
		return Active
	case f.Deprecated:
		return f.Deprecation.status(Deprecated, today)
	}
	return f.Deprecation.status(Active, today)
}

// CompareLifespans orders contracts by how long what they describe will be sent: what is retired comes
// first, then a draft, then what has a sunset, by date, then what is only deprecated, and then the rest.
func CompareLifespans(a, b *Contract) int {
	rank := func(c *Contract) int {
		return slices.Index([]bool{c.Status.Get() == Retired, c.Status.Get() == Draft, c.Deprecation.Sunset != nil, c.announcesEnd(), true}, true)
	}
	return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Deprecation.Sunset.Get(), b.Deprecation.Sunset.Get()))
}

// OwnLifecycleOn returns the contract on one of the event's channels if that ends
// sooner than the event or is only a draft, and else nil.
func (e *Event) OwnLifecycleOn(channel EventChannel) *Contract {
	if channel.Contract == nil || !channel.Route.Contract.StatesLifecycle() || CompareLifespans(channel.Contract, &e.Contract) >= 0 {
		return nil
	}
	return channel.Contract
}

// StatesLifecycle reports whether the contract has a status or a deprecation.
func (c *Contract) StatesLifecycle() bool { return c.Status != nil || c.Deprecation.Stated() }
