package document

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
)

type jsonReader struct {
	*builder
	decoder *jsontext.Decoder
	text    []byte
	// offset, line and column are one place in the text, which moves forward as it is read.
	offset, line, column int
	// pending holds the items of every open list and object.
	pending []Node
}

// pendingNodes spares each file the growing of that list. All its nodes are empty between uses.
var pendingNodes = sync.Pool{New: func() any { return new([]Node) }}

func (b *builder) parseJSON(text []byte) {
	if len(bytes.TrimSpace(text)) == 0 {
		return
	}
	pending := pendingNodes.Get().(*[]Node)
	r := jsonReader{builder: b, text: text, line: 1, column: 1, pending: *pending}
	defer func() {
		*pending = r.pending
		pendingNodes.Put(pending)
	}()
	r.decoder = jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	root := r.value(0)
	if rest := bytes.TrimSpace(text[r.decoder.InputOffset():]); !r.failed && len(rest) > 0 {
		r.syntaxError(errors.New("more text follows the end of the document"), r.nextOffset())
	}
	if !r.failed {
		b.file.Root = &root
	}
}

// nextOffset returns where the next token starts.
func (r *jsonReader) nextOffset() int {
	return len(r.text) - len(bytes.TrimLeft(r.text[r.decoder.InputOffset():], " \t\n,:"))
}

func (r *jsonReader) moveTo(offset int) {
	passed := r.text[r.offset:max(r.offset, min(offset, len(r.text)))]
	r.offset += len(passed)
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		r.line, r.column = r.line+bytes.Count(passed, []byte("\n")), 1
		passed = passed[last+1:]
	}
	r.column += utf8.RuneCount(passed)
}

func (r *jsonReader) syntaxError(err error, offset int) {
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		err, offset = fault.Err, int(fault.ByteOffset)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file ends before the document does")
	}
	// The fault may be a comma that has been passed already.
	r.offset, r.line, r.column = 0, 1, 1
	r.moveTo(offset)
	n := r.node(r.line, r.column, 0)
	finding := catalog.Errorf(catalog.RuleSyntax, n.Position(), "This is not valid JSON: %v.", err)
	if rest := bytes.TrimLeft(r.text[r.offset:], ", \t\n"); bytes.HasPrefix(r.text[r.offset:], []byte(",")) &&
		len(rest) > 0 && (rest[0] == '}' || rest[0] == ']') {
		finding.Message, finding.Fix = "This is not valid JSON: a comma follows the last item.", "Remove the comma."
	}
	r.fail(explainSyntaxError(finding, r.text, r.line))
}

func (r *jsonReader) value(depth int) Node {
	r.moveTo(r.nextOffset())
	n := r.node(r.line, r.column, depth)
	token, err := r.decoder.ReadToken()
	if err != nil {
		r.syntaxError(err, r.offset)
		return n
	}
	switch token.Kind() {
	case '{':
		n.Type, n.Items = Object, r.items('}', depth+1)
		r.finishObject(&n)
	case '[':
		n.Type, n.Items = Array, r.items(']', depth+1)
	case '"':
		n.Type, n.Text = String, token.String()
	case '0':
		n.Type, n.Text = Number, token.String()
	case 'n':
		n.Type, n.Text = Null, "null"
	default:
		n.Type, n.Text = Bool, token.String()
	}
	return n
}

func (r *jsonReader) items(closing jsontext.Kind, depth int) []Node {
	start := len(r.pending)
	for !r.failed && r.decoder.PeekKind() != closing {
		item := r.value(depth)
		if closing == '}' && !r.failed {
			key := item
			item = r.value(depth)
			item.Key, item.Line, item.Column = key.Text, key.Line, key.Column
		}
		r.pending = append(r.pending, item)
	}
	if !r.failed {
		if _, err := r.decoder.ReadToken(); err != nil {
			r.syntaxError(err, r.offset)
		}
	}
	items := slices.Clone(r.pending[start:])
	r.pending = slices.Delete(r.pending, start, len(r.pending))
	return items
}
