package lint

import (
	"cmp"
	"reflect"
	"slices"

	"eventbook/catalog"
)

// The result of checking an event is reused for as long as all that its rules
// read stays the same. The event's Revision covers its own files. Whatever lies
// beyond them is reached through the methods in this file, which record the read.
// Several have the name of a field of Event, so that a rule which tries to use
// the field does not compile.

// question is one thing beyond an event that a rule can read.
type question struct {
	// answer returns a digest that changes whenever that thing does.
	answer func(*catalog.Event) catalog.Digest
}

var (
	askService = &question{func(e *catalog.Event) catalog.Digest { return e.Service.Revision }}
	askParties = &question{func(e *catalog.Event) catalog.Digest {
		var revisions []string
		for _, party := range slices.Concat(e.Publishers, e.Subscribers) {
			revisions = append(revisions, string(party.Service.Revision[:]))
		}
		return catalog.DigestOf(revisions...)
	}}
	askVersions = &question{func(e *catalog.Event) catalog.Digest {
		var revisions []string
		for _, version := range e.Versions {
			revisions = append(revisions, string(version.Revision[:]))
		}
		return catalog.DigestOf(revisions...)
	}}
	// askCatalog has no answer: what is found with the help of the whole catalog is never reused.
	askCatalog = &question{}
)

func (a *ruleRun) record(q *question) {
	if !slices.Contains(a.asked, q) {
		a.asked = append(a.asked, q)
	}
}

// snapshot returns the catalog.
func (a *ruleRun) snapshot() *catalog.Snapshot {
	a.record(askCatalog)
	return a.scope.snapshot
}

// wholeService returns a service for a rule that reads its events, which its Revision does not cover.
// An event from history may have a service that the catalog no longer has.
func (a *ruleRun) wholeService(service *catalog.Service) *catalog.Service {
	return cmp.Or(a.snapshot().Service(service.ID), service)
}

// Service returns the service that the event lives under.
func (r *eventCheck) Service() *catalog.Service {
	r.record(askService)
	return r.Event.Service
}

// Publishers returns the parties that send the event.
func (r *eventCheck) Publishers() []catalog.Party {
	r.record(askParties)
	return r.Event.Publishers
}

// Subscribers returns the parties that receive the event.
func (r *eventCheck) Subscribers() []catalog.Party {
	r.record(askParties)
	return r.Event.Subscribers
}

// Versions returns all versions of the event, the latest first.
func (r *eventCheck) Versions() []*catalog.Event {
	r.record(askVersions)
	return r.Event.Versions
}

// Latest returns the latest version of the event.
func (r *eventCheck) Latest() *catalog.Event { return r.Versions()[0] }

// reading is a question with the answer that it had when an event was checked.
type reading struct {
	question *question
	answer   catalog.Digest
}

// resultCache holds the results of one check by the revisions of their events. It is never changed.
type resultCache struct {
	// Every check of an event reads the day and the configuration.
	today   catalog.Date
	config  *catalog.Config
	results map[catalog.Digest]cachedResult
}

type cachedResult struct {
	eventResult
	// reusable is false for a result that rests on the whole catalog.
	reusable bool
	readings []reading
}

// resultsFor returns the results that may still hold in a check. The cache may be nil.
func (c *resultCache) resultsFor(s *checkContext) map[catalog.Digest]cachedResult {
	if c == nil || c.today != s.today || !reflect.DeepEqual(c.config, s.snapshot.Config) {
		return nil
	}
	return c.results
}

// cached returns the check's result with all that it has read.
func (r *eventCheck) cached() cachedResult {
	result := cachedResult{eventResult: r.result()}
	result.reusable = !slices.Contains(r.asked, askCatalog)
	if result.reusable {
		for _, q := range r.asked {
			result.readings = append(result.readings, reading{q, q.answer(r.Event)})
		}
	}
	return result
}

// holds reports whether every question still has the same answer.
func (c cachedResult) holds(event *catalog.Event) bool {
	return c.reusable && !slices.ContainsFunc(c.readings, func(r reading) bool { return r.question.answer(event) != r.answer })
}
