package feed_test

import (
	"bytes"
	"encoding/xml"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/emersion/go-ical"
	"golang.org/x/tools/blog/atom"
	"pgregory.net/rapid"

	"eventbook/web/feed"
)

// piece is a text as an author may type it, and as a reader must get it.
type piece struct{ typed, read string }

func awkwardText(t *rapid.T) piece {
	pieces := []piece{{"\r\n", "\n"}, {"\r.", "\n."}, {"\x00\x1b\x7f", ""}, {"\xff", "\ufffd"}}
	for _, same := range []string{`"`, "<b>", "&amp;", "]]>", ",", ";", ":", `\`, `\n`, "\n", " ", "\t", "🚚", "\nEND:VEVENT\n", strings.Repeat("荷物", 30)} {
		pieces = append(pieces, piece{same, same})
	}
	text := piece{"(", "("}
	for _, p := range append(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), piece{")", ")"}) {
		text.typed, text.read = text.typed+p.typed, text.read+p.read
	}
	return text
}

func (p piece) line() string { return strings.Join(strings.Fields(p.read), " ") }

// decode checks the lines of a calendar, and reads it with another library than the one that wrote it.
func decode(t rapid.TB, calendar feed.Calendar) *ical.Calendar {
	body := calendar.Bytes()
	lines := strings.Split(string(body), "\r\n")
	for _, line := range lines {
		if len(line) > 75 || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") {
			t.Fatalf("bad line %q", line)
		}
	}
	parsed, err := ical.NewDecoder(bytes.NewReader(body)).Decode()
	if err == nil {
		// The encoder checks which properties and components must be there.
		err = ical.NewEncoder(new(bytes.Buffer)).Encode(parsed)
	}
	if err != nil || lines[len(lines)-1] != "" {
		t.Fatalf("%v in\n%s", err, body)
	}
	return parsed
}

func TestCalendarKeepsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := awkwardText(t)
		parsed := decode(t, feed.Calendar{Name: text.typed, URL: "https://example.com/", Sunsets: []feed.Sunset{
			{Subject: text.typed, Description: text.typed, Day: "2027-06-30", URL: "https://example.com/a"},
		}})
		event := parsed.Events()[0]
		for _, c := range []struct {
			props      ical.Props
			name, want string
		}{
			{parsed.Props, "NAME", text.line()},
			{event.Props, "SUMMARY", "Last day of " + text.line()},
			{event.Props, "DESCRIPTION", text.read},
			{event.Children[3].Props, "DESCRIPTION", "1 day left for " + text.line()},
		} {
			if got, err := c.props.Text(c.name); got != c.want {
				t.Fatalf("%s is %q (%v), want %q", c.name, got, err, c.want)
			}
		}
	})
}

func TestCalendarDates(t *testing.T) {
	events := decode(t, feed.Calendar{Today: "2027-01-15", URL: "https://example.com/", Sunsets: []feed.Sunset{
		{Revision: feed.Revision{Key: "a", Time: time.Date(2026, 11, 1, 0, 0, 0, 0, time.UTC)}, Day: "2027-12-31"},
		{Revision: feed.Revision{Key: "b", Time: time.Date(2026, 5, 4, 3, 2, 1, 0, time.UTC), Sequence: 2, Counted: true}, Day: "2027-01-14"},
		{Revision: feed.Revision{Key: "c"}, Day: "9999-12-31"},
	}}).Events()
	for i, want := range []map[string]string{
		{"UID": "16d094a8-ed5a-8d9d-9d6e-ddd51d14794e", "DTSTART": "20271231", "DTEND": "20280101", "DTSTAMP": "20261101T000000Z", "SEQUENCE": ""},
		{"DTSTAMP": "20260504T030201Z", "LAST-MODIFIED": "20260504T030201Z", "SEQUENCE": "2"},
		{"DTEND": ""},
	} {
		for name, value := range want {
			if prop := events[i].Props.Get(name); (prop == nil) != (value == "") || prop != nil && prop.Value != value {
				t.Errorf("entry %d: %s is %v, want %q", i, name, prop, value)
			}
		}
	}
	if kind := events[0].Props.Get("DTSTART").ValueType(); kind != ical.ValueDate || len(events[1].Children) > 0 {
		t.Errorf("the start is a %s, and a day that has passed has %d alarms", kind, len(events[1].Children))
	}
	if ahead, err := events[0].Children[1].Props.Get("TRIGGER").Duration(); ahead != -30*24*time.Hour+9*time.Hour {
		t.Errorf("the second alarm is at %v (%v)", ahead, err)
	}
}

func TestEmptyCalendarIsValid(t *testing.T) {
	parsed := decode(t, feed.Calendar{Name: "Nothing", URL: "https://example.com/"})
	if every, err := parsed.Props.Get("REFRESH-INTERVAL").Duration(); len(parsed.Events()) > 0 || every != 6*time.Hour {
		t.Errorf("%d events, refreshed every %v (%v)", len(parsed.Events()), every, err)
	}
}

func TestAtomKeepsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, when := awkwardText(t), time.Date(2026, 5, 4, 3, 2, 1, 0, time.UTC)
		body, err := feed.Feed{Title: text.typed, Author: "Depot", Items: []feed.Item{{Title: text.typed, Author: text.typed, HTML: text.typed, Updated: when}}}.Bytes()
		if err != nil {
			t.Fatal(err)
		}
		var parsed atom.Feed
		if err := xml.Unmarshal(body, &parsed); err != nil {
			t.Fatal(err)
		}
		entry := parsed.Entry[0]
		if parsed.Title != text.line() || entry.Title != text.line() || entry.Author.Name != text.line() || entry.Content.Body != text.read || string(parsed.Updated) != when.Format(time.RFC3339) {
			t.Fatalf("want %q in %s", text.read, body)
		}
	})
}
