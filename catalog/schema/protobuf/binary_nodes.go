package protobuf

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/wire"
)

// nodeConverter turns a decoded message into the tree that it has in JSON, so
// that one checker serves both encodings.
type nodeConverter struct{ jsonvalue.Report }

func (c *nodeConverter) message(n *document.Node, message protoreflect.Message) {
	descriptor := message.Descriptor()
	c.unknownFields(descriptor, message.GetUnknown())
	name, fields := string(descriptor.FullName()), descriptor.Fields()
	if known := wellKnownJSONTypes[name]; known != nil {
		c.wellKnown(n, message, known)
		return
	}
	if strings.HasPrefix(name, wellKnownPackage) && strings.HasSuffix(name, "Value") && fields.Len() == 1 {
		c.value(n, fields.Get(0), message.Get(fields.Get(0)))
		return
	}
	n.Type = document.Object
	message.Range(func(f protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		if n.Items == nil {
			n.Items = make([]document.Node, 0, min(fields.Len(), usualFields))
		}
		n.Items = append(n.Items, document.Node{Key: string(f.Name()), Line: int32(f.Index())})
		mark := c.Field(string(f.Name()))
		c.field(&n.Items[len(n.Items)-1], f, value)
		c.Leave(mark)
		return true
	})
	// The library gives fields in a random order.
	slices.SortFunc(n.Items, func(a, b document.Node) int { return int(a.Line - b.Line) })
}

// usualFields is how many fields of a message are given room at once.
const usualFields = 16

// unknownFields reports what the library has set aside, as the checker does with an unknown member in JSON.
func (c *nodeConverter) unknownFields(message protoreflect.MessageDescriptor, unknown []byte) {
	for len(unknown) > 0 {
		number, _, size := protowire.ConsumeField(unknown)
		if size < 0 {
			return
		}
		unknown = unknown[size:]
		if f := message.Fields().ByNumber(number); f != nil {
			mark := c.Field(string(f.Name()))
			c.Fail("type", "The value is not encoded as the type %s is.", f.Kind())
			c.Leave(mark)
		} else if !message.ExtensionRanges().Has(number) {
			c.Fail("additionalProperties", "The message %s has no field with the number %d.", message.Name(), number)
		}
	}
}

func (c *nodeConverter) wellKnown(n *document.Node, message protoreflect.Message, known *wellKnownJSONType) {
	if fields := message.Descriptor().Fields(); message.Descriptor().Name() == "Any" {
		// What it holds is not checked in JSON either.
		n.Type, n.Items = document.Object, []document.Node{{Key: "@type"}}
		c.value(&n.Items[0], fields.Get(0), message.Get(fields.Get(0)))
		return
	}
	text, err := protojson.Marshal(message.Interface())
	if err != nil {
		c.Fail("format", "The value is outside the range of %s.", message.Descriptor().Name())
		text = []byte(known.sample)
	}
	if known.json == document.String {
		// Times, durations and field masks have nothing to escape.
		n.Type, n.Text = document.String, strings.Trim(string(text), `"`)
	} else if parsed, violations := jsonvalue.Parse(text); parsed != nil {
		n.Type, n.Text, n.Items = parsed.Type, parsed.Text, parsed.Items
	} else {
		n.Type = document.Null
		c.Fail(violations[0].Rule, "%s", violations[0].Message)
	}
}

func (c *nodeConverter) field(n *document.Node, f protoreflect.FieldDescriptor, value protoreflect.Value) {
	switch {
	case f.IsMap():
		n.Type, n.Items = document.Object, make([]document.Node, 0, value.Map().Len())
		value.Map().Range(func(key protoreflect.MapKey, entry protoreflect.Value) bool {
			n.Items = append(n.Items, document.Node{Key: key.String()})
			mark := c.Field(key.String())
			c.value(&n.Items[len(n.Items)-1], f.MapValue(), entry)
			c.Leave(mark)
			return true
		})
		slices.SortFunc(n.Items, func(a, b document.Node) int { return strings.Compare(a.Key, b.Key) })
	case f.IsList():
		list := value.List()
		n.Type, n.Items = document.Array, make([]document.Node, list.Len())
		for i := range n.Items {
			mark := c.Item(i)
			c.value(&n.Items[i], f, list.Get(i))
			c.Leave(mark)
		}
	default:
		c.value(n, f, value)
	}
}

func (c *nodeConverter) value(n *document.Node, f protoreflect.FieldDescriptor, value protoreflect.Value) {
	switch f.Kind() {
	case protoreflect.MessageKind, protoreflect.GroupKind:
		c.message(n, value.Message())
	case protoreflect.StringKind:
		if n.Type, n.Text = document.String, value.String(); !utf8.ValidString(n.Text) {
			c.Fail(wire.RuleEncoding, wire.NotUTF8)
		}
	case protoreflect.BytesKind:
		n.Type, n.Text = document.String, base64.StdEncoding.EncodeToString(value.Bytes())
	case protoreflect.BoolKind:
		n.Type, n.Text = document.Bool, strconv.FormatBool(value.Bool())
	case protoreflect.EnumKind:
		n.Type, n.Text = enumJSON(f.Enum(), value.Enum())
	case protoreflect.FloatKind:
		n.Type, n.Text = wire.Float(value.Float(), 32)
	case protoreflect.DoubleKind:
		n.Type, n.Text = wire.Float(value.Float(), 64)
	case protoreflect.Uint32Kind, protoreflect.Uint64Kind, protoreflect.Fixed32Kind, protoreflect.Fixed64Kind:
		n.Type, n.Text = document.Number, strconv.FormatUint(value.Uint(), 10)
	default:
		n.Type, n.Text = document.Number, strconv.FormatInt(value.Int(), 10)
	}
}

func enumJSON(enum protoreflect.EnumDescriptor, number protoreflect.EnumNumber) (document.Kind, string) {
	if enum.FullName() == wellKnownPackage+"NullValue" {
		return document.Null, "null"
	}
	if named := enum.Values().ByNumber(number); named != nil {
		return document.String, string(named.Name())
	}
	return document.Number, strconv.Itoa(int(number))
}
