package document

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"eventbook/catalog"
)

// xmlReader reads XML that holds only data, as Salesforce's metadata does. An
// element with children is an object, any other is text, and elements that
// repeat form a list. Attributes are left out. The root has one member, the top element.
type xmlReader struct {
	*builder
	decoder *xml.Decoder
}

func (b *builder) parseXML(text []byte) {
	r := xmlReader{builder: b, decoder: xml.NewDecoder(bytes.NewReader(text))}
	// The text is UTF-8 by now, whatever its declaration says.
	r.decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	if root := r.element(r.node(1, 1, 0), 0); !r.failed && root.Type == Object {
		b.file.Root = &root
	}
}

// element reads the content of an element, up to its end tag.
func (r *xmlReader) element(n Node, depth int) Node {
	var text strings.Builder
	var children []Node
	for !r.failed {
		line, column := r.decoder.InputPos()
		token, err := r.decoder.Token()
		if err != nil && !errors.Is(err, io.EOF) {
			r.syntaxError(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			children = append(children, r.element(keyed(token.Name.Local, r.node(line, column, depth+1)), depth+1))
		case xml.CharData:
			text.Write(token)
		case xml.EndElement, nil:
			if len(children) == 0 {
				n.Type, n.Text = String, strings.TrimSpace(text.String())
				return n
			}
			n.Type, n.Items = Object, groupRepeats(children)
			r.finishObject(&n)
			return n
		}
	}
	return n
}

func (r *xmlReader) syntaxError(err error) {
	line, column := r.decoder.InputPos()
	cause := err.Error()
	if fault, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = fault.Msg
	}
	n := r.node(line, column, 0)
	r.fail(catalog.Errorf(catalog.RuleSyntax, n.Position(), "This is not valid XML: %s.", cause))
}

// groupRepeats turns the elements that share a name into one list, which stands where the first did.
func groupRepeats(elements []Node) (members []Node) {
	index := map[string]int{}
	for _, element := range elements {
		i, seen := index[element.Key]
		if !seen {
			index[element.Key] = len(members)
			members = append(members, element)
			continue
		}
		list := &members[i]
		if list.Type != Array {
			list.Type, list.Text, list.Items = Array, "", []Node{keyed("", *list)}
		}
		list.Items = append(list.Items, keyed("", element))
	}
	return members
}
