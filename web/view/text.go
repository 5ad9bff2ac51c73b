package view

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"eventbook/catalog"
)

// webURL returns a text if it is a web address, and else "".
func webURL(text string) string {
	if u, err := url.Parse(text); err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" {
		return text
	}
	return ""
}

// shortURL returns a web address as people say it, and any other text as it is.
func shortURL(text string) string {
	if webURL(text) == "" {
		return text
	}
	_, rest, _ := strings.Cut(text, "://")
	return strings.TrimSuffix(strings.TrimPrefix(rest, "www."), "/")
}

// linkLabel returns the label for a web address, and any other text as it is.
func linkLabel(text, label string) string {
	if webURL(text) == "" {
		return text
	}
	return label
}

// DaysLeft says how far off a sunset is: "179 days left", "last day", "3 days ago".
func (p *Portal) DaysLeft(sunset catalog.Date) string {
	switch days := sunset.DaysAfter(p.Today); {
	case days > 0:
		return catalog.Count(days, "day") + " left"
	case days < 0:
		return catalog.Count(-days, "day") + " ago"
	}
	return "last day"
}

// FormatName returns the name by which people know a schema format.
func FormatName(format catalog.Format) string {
	switch format {
	case catalog.JSONSchema:
		return "JSON Schema"
	case catalog.Avro:
		return "Avro"
	case catalog.Protobuf:
		return "Protobuf"
	}
	return string(format)
}

// shorten cuts a text to a number of letters, and marks the cut.
func shorten(text string, letters int) string {
	for i := range text {
		if letters--; letters < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

func deprecationOpening(status catalog.Status, since, today catalog.Date) string {
	switch {
	case status == catalog.Retired:
		return "Retired."
	case since > today:
		return "To be deprecated on " + since.Long() + "."
	case since != "":
		return "Deprecated since " + since.Long() + "."
	}
	return "Deprecated."
}

// joinStated joins the texts that are not empty.
func joinStated(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

func capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

func fileLine(at catalog.Position) string {
	at.Column = 0
	return at.String()
}

// listed returns a sentence such as "Not stated: owner, server.", or "" for no items.
func listed(opening string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return opening + ": " + strings.Join(items, ", ") + "."
}
