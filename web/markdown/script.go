package markdown

import (
	"regexp"
	"strings"

	"github.com/a-h/templ"
)

// hereDocument matches the end of a line that opens a here-document.
var hereDocument = regexp.MustCompile(`<<'([A-Z]+)'\n`)

// Script renders a shell script as one block of code. A here-document whose
// delimiter is the name of a language, as in <<'GO', has that language's colours.
func Script(text string) templ.Component {
	var pieces []string
	for {
		opening := hereDocument.FindStringSubmatchIndex(text)
		if opening == nil {
			break
		}
		delimiter := text[opening[2]:opening[3]]
		content, rest, closed := strings.Cut(text[opening[1]:], "\n"+delimiter+"\n")
		if !closed {
			break
		}
		pieces = append(pieces, highlight("", text[:opening[1]-1]), highlight(delimiter, content))
		text = delimiter + "\n" + rest
	}
	return templ.Raw(preformatted(strings.Join(append(pieces, highlight("", text)), "\n")))
}
