package eventview

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// NoticeKind says what a notice is about. The JSON has these words.
type NoticeKind string

// The kinds of notice.
const (
	NoticeUnreadable       NoticeKind = "unreadable"
	NoticeConfiguration    NoticeKind = "configuration"
	NoticeStaleSource      NoticeKind = "stale-source"
	NoticeMissingSource    NoticeKind = "missing-source"
	NoticeLostPin          NoticeKind = "lost-pin"
	NoticeRemoved          NoticeKind = "removed"
	NoticeSuperseded       NoticeKind = "superseded"
	NoticeOldVersion       NoticeKind = "old-version"
	NoticeDeprecation      NoticeKind = "deprecation"
	NoticeDeprecatedFields NoticeKind = "deprecated-fields"
)

// Notice is something that a reader must not miss, whichever view they look at.
type Notice struct {
	Kind     NoticeKind
	Severity catalog.Severity
	Text     Text
}

// Notices come in the order in which they are shown.
type Notices []Notice

// add appends a notice, unless its text is empty.
func (n *Notices) add(kind NoticeKind, severity catalog.Severity, text Text) {
	if len(text) > 0 {
		*n = append(*n, Notice{kind, severity, text})
	}
}

// sortBySeverity puts the most pressing first, since a card has room for few.
func (n Notices) sortBySeverity() {
	order := []catalog.Severity{catalog.Error, catalog.Warning, catalog.Info}
	slices.SortStableFunc(n, func(a, b Notice) int { return slices.Index(order, a.Severity) - slices.Index(order, b.Severity) })
}

// Find returns the notice of a kind, or nil.
func (n Notices) Find(kind NoticeKind) *Notice {
	for i := range n {
		if n[i].Kind == kind {
			return &n[i]
		}
	}
	return nil
}

// String returns the notices as plain text, with a line for each.
func (n Notices) String() string {
	lines := make([]string, len(n))
	for i, notice := range n {
		lines[i] = notice.Text.String()
	}
	return strings.Join(lines, "\n")
}
