// Package api holds the JSON views of a catalog, which the HTTP API and the
// dump command share. Their keys are a public interface.
package api

import (
	"bufio"
	"context"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/check/report"
	"eventbook/catalog/support/parallel"
	"eventbook/web/eventview"
)

// eventBatch is how many events are prepared at a time, which bounds the memory in use.
const eventBatch = 128

// Options says for whom and when a view is made.
type Options struct {
	// URL returns the link to an escaped path. Without it, a url is the path itself.
	URL func(path string) string
	// Catalog decides each status and notice. WriteCatalog sets its Snapshot.
	eventview.Catalog
	// Findings are those that the catalog's view lists.
	Findings catalog.Findings
}

func (o Options) url(path string) string {
	if o.URL == nil {
		return path
	}
	return o.URL(path)
}

type catalogView struct {
	Title       string           `json:"title"`
	Description string           `json:"description,omitempty"`
	Notices     []Caveat         `json:"notices,omitempty"`
	Services    []Service        `json:"services"`
	Events      eventList        `json:"events"`
	Teams       []Team           `json:"teams"`
	Domains     []Domain         `json:"domains"`
	Channels    []Channel        `json:"channels"`
	Schemas     []Schema         `json:"schemas"`
	Guides      []Guide          `json:"guides"`
	Findings    []report.Finding `json:"findings"`
}

// WriteCatalog streams a whole catalog as one JSON object.
func WriteCatalog(w io.Writer, snapshot *catalog.Snapshot, o Options) error {
	o.Snapshot = snapshot
	return Write(w, catalogView{
		Notices:     o.Caveats(),
		Title:       snapshot.Config.Title,
		Description: snapshot.Config.Description,
		Services:    mapSlice(snapshot.Services, o.Service),
		Events:      eventList{snapshot.Events, o},
		Teams:       mapSlice(snapshot.Teams, o.Team),
		Domains:     mapSlice(snapshot.Domains, o.Domain),
		Channels:    mapSlice(snapshot.Channels, o.Channel),
		Schemas:     mapSlice(snapshot.Types, o.schema),
		Guides:      mapSlice(snapshot.Guides, o.guide),
		Findings:    mapSlice(o.Findings, o.Finding),
	})
}

// Write writes a view as indented JSON. A nil list is written as an empty one.
func Write(w io.Writer, view any) error {
	buffered := bufio.NewWriter(w)
	encoder := jsontext.NewEncoder(buffered, jsontext.WithIndent("  "), Lenient())
	if err := json.MarshalEncode(encoder, view, json.Deterministic(true)); err != nil {
		return err
	}
	return buffered.Flush()
}

// Lenient returns the options with which what an author wrote cannot fail a whole answer.
func Lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// eventList makes the views of events as they are written.
type eventList struct {
	events  []*catalog.Event
	options Options
}

// MarshalJSONTo prepares each batch in parallel, since checking examples compiles schemas.
func (l eventList) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	for batch := range slices.Chunk(l.events, eventBatch) {
		views, _ := parallel.Map(context.Background(), batch, func(event *catalog.Event) Event {
			return NewEvent(l.options.summarize(event), l.options)
		})
		for i := range views {
			if err := json.MarshalEncode(encoder, &views[i]); err != nil {
				return err
			}
		}
	}
	return encoder.WriteToken(jsontext.EndArray)
}

// Error is the body of an answer that is no success.
type Error struct {
	Error string `json:"error"`
	// Candidates are the ids of the events that the request may have meant.
	Candidates []string `json:"candidates,omitempty"`
	// Notices may explain why something is not found.
	Notices []Caveat `json:"notices,omitempty"`
}

// Finding returns the view of a finding, which is that of the check command.
func (Options) Finding(f catalog.Finding) report.Finding { return report.NewFinding(f) }

func mapSlice[T, V any](items []T, view func(T) V) []V {
	views := make([]V, len(items))
	for i, item := range items {
		views[i] = view(item)
	}
	return views
}

// rawJSON returns a value as it was written, or nil for no value.
func rawJSON(value catalog.JSON) jsontext.Value {
	if value == "" {
		return nil
	}
	return jsontext.Value(value)
}
