package view

import (
	"maps"
	"net/url"
	"strings"

	"eventbook/web/eventview"
)

// FilteredPath adds an encoded query, which may be empty, to a path.
func FilteredPath(path, query string) string { return strings.TrimSuffix(path+"?"+query, "?") }

// FilterQuery returns the query that filters a list by one value.
func FilterQuery(key, value string) string { return url.Values{key: {value}}.Encode() }

// URLWithParam links to the first page of the list on show, with one parameter set or,
// for "", dropped.
func (p *Portal) URLWithParam(query url.Values, key, value string) string {
	changed := url.Values{}
	maps.Copy(changed, query)
	changed.Set(key, value)
	maps.DeleteFunc(changed, func(key string, values []string) bool { return key == "page" || values[0] == "" })
	return strings.TrimSuffix(p.URL(p.Path)+"?"+changed.Encode(), "?")
}

// CompareURL returns the link that compares two states of the event, each given by its path.
func (p *Portal) CompareURL(base, head string) string {
	return p.URL(eventview.CompareStatesPath(base, head))
}

// What follows an event's URL in those of its other forms.
const (
	MarkdownSuffix = ".md"
	EmbedSuffix    = "/embed"
	BadgeSuffix    = "/badge.svg"
)

// Absolute returns the whole URL of an escaped path, or just its path where the origin is not known.
func (p *Portal) Absolute(path string) string { return p.Origin + p.URL(path) }
