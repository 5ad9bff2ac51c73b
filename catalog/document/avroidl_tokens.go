package document

import (
	"bytes"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"text/scanner"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
)

// idlToken is a word, a string or a mark of Avro IDL.
type idlToken struct {
	// kind is scanner.Ident for a name or a number, scanner.String, scanner.EOF, or else the mark itself.
	kind         rune
	text         string
	line, column int
	// doc is the documentation comment directly before the token, without its decoration.
	doc string
}

// idlTokens reads Avro IDL a token at a time. After a fault it yields only the end of the file.
type idlTokens struct {
	*builder
	scanner scanner.Scanner
	token   idlToken
	depth   int
}

func (t *idlTokens) start(text []byte) {
	// The language ignores everything from a Ctrl-Z on.
	text, _, _ = bytes.Cut(text, []byte{0x1a})
	t.scanner.Init(bytes.NewReader(text))
	t.scanner.Mode = scanner.ScanIdents | scanner.ScanStrings | scanner.ScanComments
	t.scanner.Whitespace |= 1 << '\f'
	t.scanner.IsIdentRune = func(c rune, _ int) bool {
		return unicode.In(c, unicode.L, unicode.N, unicode.M) || strings.ContainsRune("_`.+-", c)
	}
	t.scanner.Error = func(s *scanner.Scanner, problem string) {
		// The scanner knows Go's escapes. Java's are checked when the string is unquoted.
		if !strings.Contains(problem, "escape") {
			t.token.line, t.token.column = max(1, s.Line), s.Column
			t.syntaxError("%s", strings.NewReplacer("literal", "a string", "comment", "a comment", "not terminated", "is never closed").Replace(problem))
		}
	}
	t.next()
}

// next returns the current token and moves on.
func (t *idlTokens) next() idlToken {
	current, doc := t.token, ""
	kind := t.scanner.Scan()
	for ; kind == scanner.Comment; kind = t.scanner.Scan() {
		if comment := t.scanner.TokenText(); strings.HasPrefix(comment, "/**") && len(comment) > len("/**/") {
			doc = docCommentText(comment)
		}
	}
	if t.failed {
		kind = scanner.EOF
	}
	t.token = idlToken{kind: kind, text: t.scanner.TokenText(), line: t.scanner.Line, column: t.scanner.Column, doc: doc}
	return current
}

// more reports whether anything stands before a closing mark or the end of the file.
func (t *idlTokens) more(closing rune) bool {
	return !t.failed && t.token.kind != closing && t.token.kind != scanner.EOF
}

// accept moves past a keyword or a mark, if it is the current token.
func (t *idlTokens) accept(text string) bool {
	if t.failed || t.token.text != text {
		return false
	}
	t.next()
	return true
}

func (t *idlTokens) expect(mark string) {
	if !t.accept(mark) {
		t.expected(strconv.Quote(mark))
	}
}

func (t *idlTokens) expected(what string) {
	if t.token.kind == scanner.EOF {
		t.syntaxError("the file ends where %s should follow", what)
		return
	}
	t.syntaxError("%s should stand here, and not %.40q", what, t.token.text)
}

func (t *idlTokens) syntaxError(format string, args ...any) {
	n := t.nodeAt(t.token, Null, "")
	t.fail(catalog.Errorf(catalog.RuleSyntax, n.Position(), "This is not valid Avro IDL: %s.", fmt.Sprintf(format, args...)))
}

func (t *idlTokens) nodeAt(token idlToken, kind Kind, text string) Node {
	n := t.node(max(1, token.line), token.column, t.depth)
	n.Type, n.Text = kind, text
	return n
}

// name reads an identifier. Backticks let a keyword be a name, and are no part of it.
func (t *idlTokens) name() Node {
	if t.token.kind != scanner.Ident {
		t.expected("a name")
	}
	return t.nodeAt(t.token, String, strings.ReplaceAll(t.next().text, "`", ""))
}

// javaEscape matches an octal escape, or any other.
var javaEscape = regexp.MustCompile(`\\(?:[0-3][0-7]{2}|[0-7]{1,2}|.)`)

func (t *idlTokens) quoted() Node {
	asJSON := javaEscape.ReplaceAllStringFunc(t.token.text, func(escape string) string {
		if code, err := strconv.ParseUint(escape[1:], 8, 8); err == nil {
			return fmt.Sprintf(`\u%04x`, code)
		}
		return strings.Replace(escape, `\'`, "'", 1)
	})
	text, err := jsontext.AppendUnquote(nil, asJSON)
	if t.token.kind != scanner.String || err != nil {
		t.expected("a string")
	}
	return t.nodeAt(t.next(), String, string(text))
}

// number reads a number as Java writes it, and spells it as JSON does.
func (t *idlTokens) number() Node {
	written := t.token.text
	if jsontext.Value(written).Kind() == '0' && jsontext.Value(written).IsValid() {
		return t.nodeAt(t.next(), Number, written)
	}
	const maxDigits = 100
	if len(written) <= maxDigits {
		if whole, ok := new(big.Int).SetString(strings.TrimRight(written, "lL"), 0); ok {
			return t.nodeAt(t.next(), Number, whole.String())
		}
	}
	if special := strings.TrimLeft(written, "+-"); special == "NaN" || special == "Infinity" {
		return t.nodeAt(t.next(), String, strings.TrimPrefix(written, "+"))
	}
	fraction, err := strconv.ParseFloat(strings.TrimRight(written, "fFdD"), 64)
	if err != nil || !strings.ContainsAny(written, "0123456789") {
		t.expected("a value")
	}
	return t.nodeAt(t.next(), Number, strconv.FormatFloat(fraction, 'g', -1, 64))
}

// docCommentText removes a comment's marks, with the stars or the indentation at the start of each line.
func docCommentText(comment string) string {
	lines := strings.Split(strings.TrimSpace(strings.Trim(comment[len("/**"):len(comment)-len("*/")], "*")), "\n")
	starred, indent := true, len(comment)
	for _, line := range lines[1:] {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			starred = starred && text[0] == '*'
			indent = min(indent, len(line)-len(text))
		}
	}
	for i, line := range lines {
		switch {
		case starred:
			lines[i] = strings.TrimPrefix(strings.TrimLeft(strings.TrimLeft(line, " \t"), "*"), " ")
		case i > 0:
			lines[i] = line[min(indent, len(line)):]
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
