package eventpage

import (
	"encoding/xml"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"eventbook/catalog"
	"eventbook/catalog/check/report"
	"eventbook/catalog/support/textutil"
	"eventbook/web/eventview"
	"eventbook/web/wording"
)

// A badge shows this many letters of a title and of a version.
const (
	maxBadgeTitleLength   = 48
	maxBadgeVersionLength = 24
)

// The colours are solid, since an image cannot know the theme of the page that
// shows it. The width of each text is set, so that it fits in any font.
const badgeSVG = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="20" role="img" aria-label="%[2]s: %[3]s">
<title>%[2]s: %[3]s</title>
<clipPath id="round"><rect width="%[1]d" height="20" rx="4"/></clipPath>
<g clip-path="url(#round)"><rect width="%[1]d" height="20" fill="#474c5a"/><rect x="%[4]d" width="%[1]d" height="20" fill="%[5]s"/></g>
<g fill="#fff" font-family="Helvetica,Arial,sans-serif" font-size="11.5" text-rendering="geometricPrecision">
<text x="%[6]d" y="14" textLength="%[7]d" lengthAdjust="spacingAndGlyphs">%[2]s</text>
<text x="%[8]d" y="14" textLength="%[9]d" lengthAdjust="spacingAndGlyphs">%[3]s</text>
</g>
</svg>
`

// neutralColour is for a badge that has no status, or cannot vouch for "active".
const neutralColour = "#646b7a"

// Badge returns a small picture of an event's title, version, status and marks.
func Badge(s *eventview.Summary) []byte {
	words := []string{textutil.Truncate(s.Version(), maxBadgeVersionLength), string(s.Status)}
	colour := statusColour(s.Status)
	for _, mark := range s.Marks() {
		words = append(words, mark.Text)
		if s.Status == catalog.Active {
			colour = neutralColour
		}
	}
	return drawBadge(s.Title(), wording.Join(" · ", words...), colour)
}

// FailedBadge returns a picture that says in a word or two why a name leads to no one event.
func FailedBadge(name, reason string) []byte { return drawBadge(name, reason, neutralColour) }

func drawBadge(title, text, colour string) []byte {
	const padding = 7
	title = textutil.Truncate(title, maxBadgeTitleLength)
	titleWidth, textWidth := badgeWidth(title), badgeWidth(text)
	middle := titleWidth + 2*padding
	return fmt.Appendf(nil, badgeSVG, middle+textWidth+2*padding, xmlText(title), xmlText(text),
		middle, colour, padding, titleWidth, middle+padding, textWidth)
}

func statusColour(status catalog.Status) string {
	switch status {
	case catalog.Draft:
		return "#4f46e5"
	case catalog.Deprecated:
		return "#a85a00"
	case catalog.Retired:
		return "#c22b35"
	}
	return "#177d47"
}

// badgeWidth estimates how many pixels a text takes.
func badgeWidth(text string) int {
	tenths := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.IsMark(r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			tenths += 115
		case strings.ContainsRune("mwMW@%…", r):
			tenths += 97
		case strings.ContainsRune("fijlrtI .,:;·'|!()/-", r):
			tenths += 32
		case unicode.IsUpper(r):
			tenths += 79
		default:
			tenths += 63
		}
	}
	return tenths / 10
}

// xmlText also replaces the characters that XML cannot hold at all.
func xmlText(text string) string {
	var escaped strings.Builder
	// Writing to memory cannot fail.
	_ = xml.EscapeText(&escaped, []byte(report.StripControl(text)))
	return escaped.String()
}
