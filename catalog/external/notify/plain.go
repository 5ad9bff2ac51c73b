package notify

import (
	"regexp"
	"strings"

	"eventbook/catalog/check/report"
	"eventbook/catalog/support/textutil"
)

// The most characters of a name, and of a sentence or a note, that a message repeats.
const (
	maxNameLength = 100
	maxTextLength = 400
)

// zeroWidthSpace shows as nothing, and keeps a chat program from recognising what it interrupts.
const zeroWidthSpace = "\u200b"

var (
	// markupStart matches the start of what a chat program acts on: an @ that is not within
	// an email address, Slack's <!here> and <@U1>, Teams's <at> and its {{DATE()}}.
	markupStart = regexp.MustCompile(`(?i)\B@|_@|@(here|everyone|channel|all)|<[!@#]|<(at|users)\b|\{\{+`)
	markupSigns = strings.NewReplacer("@", "@"+zeroWidthSpace, "<", "<"+zeroWidthSpace, "{", "{"+zeroWidthSpace)
)

// plain returns a contract's text as one short line that mentions nobody, in
// whatever program it ends up. A receiver of JSON may well pass it on to a chat.
func plain(text string, length int) string {
	line := textutil.Truncate(strings.Join(strings.Fields(report.StripControl(text)), " "), length)
	return markupStart.ReplaceAllStringFunc(line, markupSigns.Replace)
}
