package avro

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	library "github.com/twmb/avro"

	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/wire"
)

// maxDecimalBytes is the size of the longest decimal whose digits are worked out.
const maxDecimalBytes = 1 << 10

// nodeConverter turns what the library has decoded into the tree that the same
// payload has in JSON, so that one checker serves both encodings.
type nodeConverter struct {
	jsonvalue.Report
	tooDeep bool
}

func (c *nodeConverter) convert(n *document.Node, t *avroType, value any, depth int) {
	if depth > document.MaxDepth {
		c.tooDeep = true
		return
	}
	members, _ := value.(map[string]any)
	switch t.kind {
	case union:
		c.union(n, t, members, depth)
	case record:
		n.Type, n.Items = document.Object, make([]document.Node, len(t.fields))
		for i := range t.fields {
			c.member(&n.Items[i], t.fields[i].name, t.fields[i].typ, members, depth)
		}
	case mapKind:
		n.Type, n.Items = document.Object, make([]document.Node, 0, len(members))
		for key := range members {
			n.Items = append(n.Items, document.Node{Key: key})
		}
		slices.SortFunc(n.Items, func(a, b document.Node) int { return strings.Compare(a.Key, b.Key) })
		for i := range n.Items {
			if !utf8.ValidString(n.Items[i].Key) {
				c.Fail(wire.RuleEncoding, "A key is not UTF-8.")
			}
			c.member(&n.Items[i], n.Items[i].Key, t.elem, members, depth)
		}
	case array:
		items, _ := value.([]any)
		n.Type, n.Items = document.Array, make([]document.Node, len(items))
		for i, item := range items {
			mark := c.Item(i)
			c.convert(&n.Items[i], t.elem, item, depth+1)
			c.Leave(mark)
		}
	default:
		n.Type, n.Text = c.scalar(t, value)
	}
}

func (c *nodeConverter) member(n *document.Node, key string, t *avroType, members map[string]any, depth int) {
	mark := c.Field(key)
	n.Key = key
	c.convert(n, t, members[key], depth+1)
	c.Leave(mark)
}

// union takes the library's object of one member, which names the branch. Null has no such object.
func (c *nodeConverter) union(n *document.Node, t *avroType, tagged map[string]any, depth int) {
	n.Type, n.Text = document.Null, "null"
	for _, branch := range t.branches {
		value, chosen := tagged[branch.branchName()]
		if !chosen {
			continue
		}
		if len(t.branches) > 2 || len(t.branches) == 2 && !t.nullable() {
			n.Type, n.Items = document.Object, []document.Node{{Key: branch.branchName()}}
			n = &n.Items[0]
		}
		c.convert(n, branch, value, depth)
		return
	}
}

func (c *nodeConverter) scalar(t *avroType, value any) (document.Kind, string) {
	switch value := value.(type) {
	case string:
		if !utf8.ValidString(value) {
			c.Fail(wire.RuleEncoding, wire.NotUTF8)
		}
		return document.String, value
	case bool:
		return document.Bool, strconv.FormatBool(value)
	case int32:
		return document.Number, strconv.Itoa(int(value))
	case int64:
		return document.Number, strconv.FormatInt(value, 10)
	case float32:
		return wire.Float(float64(value), 32)
	case float64:
		return wire.Float(value, 64)
	case []byte:
		return c.bytes(t, value)
	}
	return document.Null, "null"
}

func (c *nodeConverter) bytes(t *avroType, value []byte) (document.Kind, string) {
	if t.logical.name == "decimal" && max(len(value), t.logical.scale) <= maxDecimalBytes {
		return document.Number, library.RatFromBytes(value, t.logical.scale).FloatString(t.logical.scale)
	}
	text := make([]byte, 0, len(value))
	for _, b := range value {
		text = utf8.AppendRune(text, rune(b))
	}
	return document.String, string(text)
}
