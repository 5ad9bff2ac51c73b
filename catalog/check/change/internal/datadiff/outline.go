package datadiff

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog/document"
)

// CommentKey ends the key under which an outline keeps the comment on a statement.
const CommentKey = " (comment)"

var sourceToken = regexp.MustCompile(`//[^\n]*|(?s:/\*.*?\*/)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\pL\pN_.+-]+|\n|\S`)

// Outline reads source text made of statements and blocks in braces, such as a
// .proto, as data. A block is an object under its heading, and a statement is
// text under the name that it defines.
func Outline(source *document.Node) *document.Node {
	root := document.Node{Type: document.Object, File: source.File, Line: source.Line, Column: 1}
	o := &outliner{open: []document.Node{root}, line: source.Line}
	for _, token := range sourceToken.FindAllString(source.Text, -1) {
		o.take(token)
		o.line += int32(strings.Count(token, "\n"))
	}
	o.endStatement()
	for len(o.open) > 1 {
		o.closeBlock()
	}
	return &o.open[0]
}

type outliner struct {
	// open holds the blocks that are not closed yet, the outermost first.
	open []document.Node
	// words are the tokens of the current statement, which starts on firstLine, and comment the words above it.
	words, comment  []string
	line, firstLine int32
	// brackets counts those that are open within the statement.
	brackets int
	// lastKey is that of the statement that ended on the current line, if one did.
	lastKey string
}

func (o *outliner) take(token string) {
	switch {
	case token == "\n":
		o.lastKey = ""
	case strings.HasPrefix(token, "//") || strings.HasPrefix(token, "/*"):
		o.takeComment(token)
	case token == ";" && o.brackets == 0:
		o.endStatement()
	case token == "{" && o.brackets == 0 && !slices.Contains(o.words, "=") && len(o.open) < document.MaxDepth:
		o.open = append(o.open, o.node(spell(o.words), document.Object, ""))
		o.addComment("")
		o.words = nil
	case token == "}" && o.brackets == 0 && len(o.open) > 1:
		o.endStatement()
		o.closeBlock()
	default:
		o.takeWord(token)
	}
}

func (o *outliner) takeWord(token string) {
	if len(o.words) == 0 {
		o.firstLine = o.line
	}
	switch token {
	case "(", "[", "{":
		o.brackets++
	case ")", "]", "}":
		o.brackets = max(o.brackets-1, 0)
	}
	o.words = append(o.words, token)
}

func (o *outliner) takeComment(token string) {
	for word := range strings.FieldsSeq(strings.TrimSuffix(token[2:], "*/")) {
		if strings.Trim(word, "/*") != "" {
			o.comment = append(o.comment, word)
		}
	}
	if o.lastKey != "" && len(o.words) == 0 {
		o.addComment(o.lastKey)
	}
}

func (o *outliner) node(key string, kind document.Kind, text string) document.Node {
	return document.Node{Key: key, Type: kind, Text: text, File: o.open[0].File, Line: cmp.Or(o.firstLine, o.line)}
}

func (o *outliner) add(n document.Node) {
	block := &o.open[len(o.open)-1]
	block.Items = append(block.Items, n)
}

func (o *outliner) addComment(key string) {
	if len(o.comment) > 0 {
		o.add(o.node(strings.TrimSpace(key+CommentKey), document.String, strings.Join(o.comment, " ")))
		o.comment = nil
	}
}

func (o *outliner) endStatement() {
	if len(o.words) == 0 {
		o.addComment("")
		return
	}
	o.lastKey = definedName(o.words)
	o.addComment(o.lastKey)
	if o.words[0] == "option" {
		// The key has the rest.
		o.words = o.words[slices.Index(o.words, "=")+1:]
	}
	o.add(o.node(o.lastKey, document.String, spell(o.words)))
	o.words, o.brackets = nil, 0
}

func (o *outliner) closeBlock() {
	block := o.open[len(o.open)-1]
	o.open = o.open[:len(o.open)-1]
	o.add(block)
}

// definedName returns what a statement is about: an option's or a field's name, or else its keyword.
func definedName(words []string) string {
	switch equals := slices.Index(words, "="); {
	case words[0] == "option" && equals > 0:
		return spell(words[:equals])
	case equals > 0:
		return words[equals-1]
	case slices.Contains([]string{"package", "namespace", "reserved", "extensions"}, words[0]):
		return words[0]
	case words[0] == "import":
		return spell(words)
	case words[0] == "rpc" && len(words) > 1:
		return spell(words[:2])
	}
	return words[len(words)-1]
}

var tightPunctuation = strings.NewReplacer(" ,", ",", " :", ":", "( ", "(", " )", ")", "[ ", "[", " ]", "]", " < ", "<", " >", ">")

// spell joins tokens in one way, however they were spaced.
func spell(words []string) string { return tightPunctuation.Replace(strings.Join(words, " ")) }
