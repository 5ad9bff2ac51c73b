package design

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/format"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/load"
)

// draftFolder is where a draft is taken to lie when nothing says otherwise. It is one
// level below the root, as most services are, so that ../shared/ leads where they expect.
const draftFolder = "draft"

// ErrDraftPath reports a path under which no contract could be saved.
var ErrDraftPath = errors.New("the path must lie in the catalog and name a contract, such as returns/asyncapi.yaml")

// Draft is the review of a text that is in no file yet.
type Draft struct {
	// File is the path at which it is taken to lie. Replaces reports that the catalog has a file there.
	File     string
	Replaces bool
	// Snapshot is the catalog as it would be with the draft's events in it.
	Snapshot *catalog.Snapshot
	// Events are all that it defines, the proposed ones first.
	Events []*catalog.Event
	// Subscriptions are the catalog's events that it only receives.
	Subscriptions []*catalog.Event
	// Faults are what is wrong with it by itself.
	Faults catalog.Findings
	Review *Review
	// Changes says what it does to those of its events that the catalog has already.
	Changes *change.Report
}

// ReviewDraft reviews a text against a loaded catalog and its index. The file may be "":
// a draft of a service that the catalog has then takes the place of that service's document.
func ReviewDraft(ctx context.Context, current *load.Result, index *Index, file, text string, today catalog.Date) (*Draft, error) {
	file, read, err := readDraft(ctx, current, file, text)
	if err != nil {
		return nil, err
	}
	existing := current.Snapshot
	d := &Draft{File: file, Replaces: existing.Files.Used(file)}
	var own, unchanged []*catalog.Event
	var pairs []change.Pair
	for _, event := range read.Events {
		if !isInFile(event, file) {
			continue
		}
		if original := originalOf(event, existing); original != nil {
			d.Subscriptions = append(d.Subscriptions, original)
			continue
		}
		own = append(own, event)
		// A draft may be only a part of its document, so what it leaves out is not removed.
		proposed := slices.DeleteFunc(change.VersionPairs(existing.Event(event.ID), event), func(p change.Pair) bool { return p.After == nil })
		if pairs = append(pairs, proposed...); len(proposed) == 0 {
			unchanged = append(unchanged, event)
		}
	}
	d.Snapshot = withDraft(existing, read, own, file)

	d.Changes = change.Review(slices.DeleteFunc(slices.Clone(pairs), func(p change.Pair) bool { return p.Before == nil }), existing, d.Snapshot, today)
	d.Review = OfDraft(pairs, d.Snapshot, index, today)
	for _, p := range d.Review.Proposals {
		d.Events = append(d.Events, p.Event)
	}
	for _, pair := range pairs {
		if !slices.Contains(d.Events[:len(d.Review.Proposals)], pair.After) {
			d.Events = append(d.Events, pair.After)
		}
	}
	d.findFaults(d.Events, read.Findings, today)
	d.Events = append(d.Events, unchanged...)
	return d, nil
}

// originalOf returns the catalog's event of which a draft has a subscriber's copy, or nil. Its address tells among namesakes.
func originalOf(event *catalog.Event, existing *catalog.Snapshot) *catalog.Event {
	if !event.IsSubscribersCopy() {
		return nil
	}
	namesakes := existing.EventsByName[catalog.Slug(event.Name())]
	onItsAddress := func(channel catalog.EventChannel) bool {
		return slices.Contains(ownAddresses(event), channel.Route.Address)
	}
	for _, other := range namesakes {
		if len(namesakes) == 1 || slices.ContainsFunc(other.Channels, onItsAddress) {
			return other
		}
	}
	return nil
}

// findFaults collects what the readers found in the draft, and the errors that the rules find in what it proposes.
func (d *Draft) findFaults(proposed []*catalog.Event, read catalog.Findings, today catalog.Date) {
	for _, event := range proposed {
		found := lint.Event(d.Snapshot, event, today).Findings
		d.Faults.Add(lint.WithoutContext(lint.Filter{Severity: catalog.Error}.Apply(found))...)
	}
	d.Faults.Add(read...)
	d.Faults = slices.DeleteFunc(d.Faults, func(f catalog.Finding) bool { return f.File != d.File }).Sorted()
	for i, fault := range d.Faults {
		if fault.Rule == catalog.RuleReference {
			d.Faults[i] = fault.WithFix("Correct the reference, or say where the draft would be saved: a path now starts from `%s/`. "+
				"A draft reaches only the files that the catalog uses.", path.Dir(d.File))
		}
	}
}

// readDraft loads a text, and returns the path at which it is taken to lie.
func readDraft(ctx context.Context, current *load.Result, file, text string) (string, *catalog.Snapshot, error) {
	if file = strings.TrimSpace(file); file != "" {
		file = path.Clean(strings.TrimLeft(strings.ReplaceAll(file, `\`, "/"), "/"))
		if !fs.ValidPath(file) || !format.Candidate(file) || catalog.HasWildcard(file) {
			return "", nil, ErrDraftPath
		}
		read, err := current.Draft(ctx, file, []byte(text))
		return file, read, err
	}
	file = path.Join(draftFolder, "draft"+extensionOf(text))
	read, err := current.Draft(ctx, file, []byte(text))
	if err != nil {
		return "", nil, err
	}
	if home := documentOfService(current.Snapshot, read, file); home != "" {
		read, err = current.Draft(ctx, home, []byte(text))
		return home, read, err
	}
	return file, read, nil
}

// documentOfService returns the catalog's file for the service that a draft describes, or "".
func documentOfService(existing, draft *catalog.Snapshot, file string) string {
	for _, service := range draft.Services {
		known := existing.Service(service.ID)
		if known == nil || !slices.Contains(service.Files, file) || known.FileFormat != service.FileFormat || manual.IsMarkdown(known.At.File) {
			continue
		}
		// YAML holds JSON, but not the other way round.
		if path.Ext(known.At.File) == ".json" && path.Ext(file) != ".json" {
			return strings.TrimSuffix(known.At.File, ".json") + path.Ext(file)
		}
		return known.At.File
	}
	return ""
}

var (
	protobufLine = regexp.MustCompile(`(?m)^\s*((syntax|edition)\s*=\s*["']|message\s+\w+\s*\{)`)
	avroIDLLine  = regexp.MustCompile(`(?m)^\s*(protocol|record)\s+\w+\s*\{`)
	avroRecord   = regexp.MustCompile(`"type"\s*:\s*"record"`)
)

// extensionOf tells from a text which ending its file would have.
func extensionOf(text string) string {
	text = strings.TrimLeft(text, "\ufeff \t\r\n")
	isJSON := strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
	switch {
	case strings.Contains(text, `"asyncapi"`) && isJSON:
		return ".json"
	case isJSON && avroRecord.MatchString(text):
		return ".avsc"
	case isJSON:
		return ".json"
	case strings.HasPrefix(text, "asyncapi:") || strings.Contains(text, "\nasyncapi:"):
		return ".yaml"
	case protobufLine.MatchString(text):
		return ".proto"
	case avroIDLLine.MatchString(text):
		return ".avdl"
	}
	return ".yaml"
}

// isInFile reports whether a file defines, sends or receives an event.
func isInFile(event *catalog.Event, file string) bool {
	inFile := func(party catalog.Party) bool { return party.Use.At.File == file }
	return event.Message.At.File == file || slices.ContainsFunc(event.Publishers, inFile) || slices.ContainsFunc(event.Subscribers, inFile)
}

// withDraft returns a catalog with a draft's events, services and teams in it. Positions
// in the draft's file are the draft's, so the events that the file had before are left out.
func withDraft(existing, draft *catalog.Snapshot, events []*catalog.Event, file string) *catalog.Snapshot {
	merged := *existing
	merged.Files, merged.Findings = draft.Files, nil
	kept := slices.DeleteFunc(slices.Clone(existing.Events), func(e *catalog.Event) bool { return e.Message.At.File == file })
	merged.Events = mergeByID(events, kept, func(e *catalog.Event) string { return e.ID })
	var services []*catalog.Service
	for _, event := range events {
		services = append(services, event.Service)
	}
	merged.Services = mergeByID(services, existing.Services, func(s *catalog.Service) string { return s.ID })
	merged.Teams = mergeByID(existing.Teams, draft.Teams, func(t *catalog.Team) string { return t.ID })
	return &merged
}

// mergeByID returns the items of two lists sorted by id. Of two with one id, that of the first list stays.
func mergeByID[T any](first, second []T, id func(T) string) []T {
	all := slices.Concat(first, second)
	slices.SortStableFunc(all, func(a, b T) int { return strings.Compare(id(a), id(b)) })
	return slices.CompactFunc(all, func(a, b T) bool { return id(a) == id(b) })
}
