package payload

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
)

// The ways in which a message can name its schema.
const (
	ByFingerprint = "fingerprint"
	ByContainer   = "container header"
	ByDataSchema  = "dataschema"
	ByRegistryID  = "registry id"
)

// maxNames is how many names of schemas are remembered, so that memory stays bounded on any input.
const maxNames = 1000

// NamedVersion is a version of the event that a message has named as its schema.
type NamedVersion struct {
	// Version has a plus and a pin after it where a later state has the same number.
	Version string
	// By says how the message names it, as in "fingerprint".
	By string

	checker *Checker
}

// versionFinder finds the version that a message names. A checker shares it with those of the other versions.
type versionFinder struct {
	Options
	asked *Checker

	mu       sync.Mutex
	answers  map[schemaName]answer
	checkers map[*catalog.Event]*Checker
	// history and historyErr are set once historyRead is.
	history     []*catalog.Event
	historyErr  error
	historyRead bool
}

// schemaName is a fingerprint, a URI or an id, as a message gives it.
type schemaName struct{ by, text string }

// answer is empty if a name says nothing of the version.
type answer struct {
	version *NamedVersion
	// problem is a sentence that says why the message cannot be checked.
	problem string
}

// remembered looks a name up only the first time.
func (f *versionFinder) remembered(name schemaName, lookUp func() answer) answer {
	f.mu.Lock()
	defer f.mu.Unlock()
	found, known := f.answers[name]
	if known {
		return found
	}
	if found = lookUp(); found.version != nil {
		found.version.By = name.by
	}
	if f.answers == nil {
		f.answers = map[schemaName]answer{}
	}
	if len(f.answers) < maxNames && len(name.text) <= maxNames {
		f.answers[name] = found
	}
	return found
}

// search returns the first version that matches: the one that was asked for, then the
// others in the tree, and only then those in git. Without one, the problem is notFound.
func (f *versionFinder) search(ctx context.Context, matches func(*catalog.Event) bool, notFound string) answer {
	states := append([]*catalog.Event{f.asked.Event}, f.asked.Event.Versions...)
	if i := slices.IndexFunc(states, matches); i >= 0 {
		return f.answerWith(states[i], states[i].Version())
	}
	if !f.historyRead && f.History != nil {
		f.history, f.historyErr = f.History(ctx)
		f.historyRead = true
	}
	if f.historyErr != nil {
		return answer{problem: "The message may name an earlier version, but the history cannot be read: " + strings.TrimSuffix(f.historyErr.Error(), ".") + "."}
	}
	i := slices.IndexFunc(f.history, matches)
	if i < 0 {
		return answer{problem: notFound}
	}
	event := f.history[i]
	label := event.Version()
	if label == "" || slices.ContainsFunc(f.history[:i], func(later *catalog.Event) bool { return later.Version() == label }) {
		label += "+" + event.Pin()
	}
	return f.answerWith(event, label)
}

func (f *versionFinder) answerWith(event *catalog.Event, label string) answer {
	if f.checkers == nil {
		f.checkers = map[*catalog.Event]*Checker{f.asked.Event: f.asked}
	}
	if f.checkers[event] == nil {
		checker, err := New(event)
		if err != nil {
			return answer{problem: fmt.Sprintf("The message names version %s, and %v.", label, err)}
		}
		checker.versions = f
		f.checkers[event] = checker
	}
	return answer{version: &NamedVersion{Version: label, checker: f.checkers[event]}}
}

func (f *versionFinder) byFingerprint(ctx context.Context, by, fingerprint string) answer {
	return f.remembered(schemaName{by, fingerprint}, func() answer {
		matches := func(event *catalog.Event) bool { return FingerprintOf(event.Message.Payload) == fingerprint }
		return f.search(ctx, matches, "The "+by+" names a schema that no known version of this event has.")
	})
}

// FingerprintOf returns the fingerprint of an Avro schema, or "" for any other.
func FingerprintOf(schema catalog.Schema) string {
	if avro, ok := schema.(interface{ Fingerprint() string }); ok {
		return avro.Fingerprint()
	}
	return ""
}

func (f *versionFinder) byRegistryID(ctx context.Context, id int, indexes []int) answer {
	if f.Registry == nil {
		return answer{}
	}
	return f.remembered(schemaName{ByRegistryID, fmt.Sprint(id, indexes)}, func() answer {
		matches, err := f.Registry(ctx, id, indexes)
		if err != nil {
			return answer{problem: fmt.Sprintf("The registry gives no schema for the id %d: %v.", id, err)}
		}
		return f.search(ctx, matches, fmt.Sprintf("The registry id %d names a schema that no known version of this event has.", id))
	})
}

// portalSchemaURL matches the address at which a portal serves a version's schema.
var portalSchemaURL = regexp.MustCompile(`/events/([^/@]+/[^/@]+)@([^/]*)/schema$`)

// byDataSchema takes a portal's address of a schema, or one that a version declares.
// Any other URI names no version, and is left to the check of the envelope.
func (f *versionFinder) byDataSchema(ctx context.Context, uri string) answer {
	if uri == "" {
		return answer{}
	}
	return f.remembered(schemaName{ByDataSchema, uri}, func() answer {
		path, _ := url.PathUnescape(uri)
		if parts := portalSchemaURL.FindStringSubmatch(path); parts != nil && parts[1] == f.asked.Event.ID {
			matches := func(event *catalog.Event) bool {
				return parts[2] == event.Version() || parts[2] == event.Version()+"+"+event.Pin()
			}
			return f.search(ctx, matches, "The dataschema names a version that this event is not known to have had.")
		}
		declared := cloudevents.Template(f.asked.Event.Contract.Envelope.DataSchema.Get())
		hasNoVersion := !strings.ContainsAny(uri, "0123456789")
		if declared == "" || hasNoVersion && len(declared.Variables()) > 0 && declared.Matcher()(uri) {
			return answer{}
		}
		return f.search(ctx, func(event *catalog.Event) bool { return declaresDataSchema(event, uri) }, "")
	})
}

// declaresDataSchema reports whether a URI is that of one version. A declared URI
// with a variable part fits every version, so the version's number must be in it too.
func declaresDataSchema(event *catalog.Event, uri string) bool {
	declared := cloudevents.Template(event.Contract.Envelope.DataSchema.Get())
	if len(declared.Variables()) == 0 {
		return string(declared) == uri
	}
	number := regexp.MustCompile(`(^|[^0-9.])` + regexp.QuoteMeta(strings.ToValidUTF8(event.Version(), "")) + `($|[^0-9.]|\.[^0-9])`)
	return event.Version() != "" && declared.Matcher()(uri) && number.MatchString(uri)
}

// holdAgainst runs a check with the checker of the version that an answer gives, or else with this one.
func (c *Checker) holdAgainst(found answer, check func(*Checker) Result) Result {
	switch {
	case found.problem != "":
		return uncheckedResult(found.problem)
	case found.version == nil:
		return check(c)
	}
	result := check(found.version.checker)
	// The payload within a frame may name a version too, which is then the one that it was held against.
	result.Named = cmp.Or(result.Named, found.version)
	return result
}

func uncheckedResult(reason string) Result {
	return Result{Violations: []catalog.Violation{{Rule: RuleUnchecked, Message: reason}}}
}
