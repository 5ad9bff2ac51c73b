package markdown

import (
	"errors"
	"html"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
)

// Code past these sizes, in bytes, is shown whole but in one colour.
const (
	// MaxHighlight bounds one block, since chroma's lexers are slow.
	MaxHighlight = 16 << 10
	// MaxHighlightJSON bounds one block of valid JSON, which takes a quicker way.
	MaxHighlightJSON = 128 << 10
	// MaxHighlightPerPage bounds all the blocks in the prose of one page.
	MaxHighlightPerPage = 128 << 10
)

// Code renders a block of code, highlighted when its language is known.
func Code(language, text string) templ.Component { return templ.Raw(codeBlock(language, text)) }

// JSON renders a value as an indented block of code, with numbers digit for digit.
func JSON(value catalog.JSON) templ.Component { return LinkedJSON(value, nil) }

// LinkedJSON is JSON in which some keys are links to a place on the page.
// Anchors holds those places by the JSON Pointer of each key.
func LinkedJSON(value catalog.JSON, anchors map[jsontext.Pointer]string) templ.Component {
	text := Indented(value)
	if markup, ok := highlightJSON(text, anchors); ok {
		return templ.Raw(preformatted(markup))
	}
	return Code("json", text)
}

// Indented returns a value with a line for each member, or as it is if it is no JSON.
func Indented(value catalog.JSON) string {
	indented := jsontext.Value(value)
	if indented.Indent(jsontext.WithIndent("  ")) != nil {
		return string(value)
	}
	return string(indented)
}

func codeBlock(language, text string) string {
	return preformatted(highlight(language, strings.TrimRight(text, "\r\n")))
}

func preformatted(markup string) string {
	return `<pre class="code" tabindex="0"><code>` + markup + `</code></pre>`
}

func highlight(language, text string) string {
	switch language = strings.ToLower(language); language {
	case "json", "jsonc", "json5", "jsonl", "avro", "avsc":
		if markup, ok := highlightJSON(text, nil); ok {
			return markup
		}
		language = "json"
	case "yml":
		language = "yaml"
	}
	// For a name that it lacks, chroma tries every file pattern, which takes milliseconds.
	if language == "" || len(text) > MaxHighlight || !slices.Contains(languages(), language) {
		return html.EscapeString(text)
	}
	tokens, err := chroma.Coalesce(lexers.Get(language)).Tokenise(nil, text)
	if err != nil {
		return html.EscapeString(text)
	}
	var out strings.Builder
	for token := range tokens.Stdlib() {
		writeSpan(&out, tokenClass(token.Type), token.Value)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

var languages = sync.OnceValue(func() []string {
	names := lexers.Names(true)
	for i, name := range names {
		names[i] = strings.ToLower(name)
	}
	return names
})

// tokenClass sorts chroma's many kinds of token into the few that have a colour.
func tokenClass(t chroma.TokenType) string {
	switch {
	case t == chroma.NameTag, t == chroma.NameAttribute, t == chroma.NameFunction, t == chroma.NameClass:
		return "tok-name"
	case t == chroma.KeywordConstant, t.InSubCategory(chroma.LiteralNumber):
		return "tok-number"
	case t == chroma.GenericDeleted, t.InCategory(chroma.Keyword):
		return "tok-keyword"
	case t == chroma.GenericInserted, t.InCategory(chroma.Literal):
		return "tok-string"
	case t.InCategory(chroma.Comment):
		return "tok-comment"
	}
	return ""
}

// highlightJSON reports false for a text that is too long or not valid JSON.
func highlightJSON(text string, anchors map[jsontext.Pointer]string) (string, bool) {
	if len(text) > MaxHighlightJSON {
		return "", false
	}
	var out strings.Builder
	out.Grow(3 * len(text))
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true))
	for done := 0; ; {
		token, err := decoder.ReadToken()
		if err != nil {
			return out.String() + text[done:], errors.Is(err, io.EOF)
		}
		end := int(decoder.InputOffset())
		start := end - len(strings.TrimLeft(text[done:end], " \t\r\n,:"))
		out.WriteString(text[done:start])
		class, anchor := jsonClass(token.Kind(), decoder), ""
		if class == "tok-name" && len(anchors) > 0 {
			anchor = anchors[decoder.StackPointer()]
		}
		if anchor == "" {
			writeSpan(&out, class, text[start:end])
		} else {
			// Hundreds of keys would each be a stop for the Tab key, and the table has the same links.
			out.WriteString(`<a class="tok-name" href="#` + html.EscapeString(anchor) + `" tabindex="-1">` + html.EscapeString(text[start:end]) + `</a>`)
		}
		done = end
	}
}

func jsonClass(kind jsontext.Kind, decoder *jsontext.Decoder) string {
	switch kind {
	case '{', '}', '[', ']':
		return ""
	case '"':
		if parent, read := decoder.StackIndex(decoder.StackDepth()); parent == '{' && read%2 == 1 {
			return "tok-name"
		}
		return "tok-string"
	}
	return "tok-number"
}

func writeSpan(out *strings.Builder, class, text string) {
	if class == "" {
		out.WriteString(html.EscapeString(text))
		return
	}
	out.WriteString(`<span class="` + class + `">` + html.EscapeString(text) + `</span>`)
}
