package protobuf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bufbuild/protocompile/ast"
	"google.golang.org/protobuf/types/descriptorpb"

	"eventbook/catalog/internal/jsonvalue"
)

// maxOptionDepth is the deepest level of an option's value that is read.
const maxOptionDepth = 8

// option is one scalar of an option, named by its whole path without brackets,
// as in "buf.validate.field.string.min_len". Options are read as they are
// written, so that the files that declare them need not be there.
type option struct {
	name, value string
	custom      bool
	// empty marks a message without members, such as a Duration of zero. Pins leave it out.
	empty bool
}

type options []option

func (o options) has(name string) bool {
	return slices.ContainsFunc(o, func(each option) bool { return each.name == name })
}

func (o options) get(name string) string {
	for _, each := range o {
		if each.name == name {
			return each.value
		}
	}
	return ""
}

func (c *converter) options(written []*descriptorpb.UninterpretedOption) (flat options) {
	for _, each := range written {
		var head option
		for _, part := range each.GetName() {
			head.name = jsonvalue.JoinPath(head.name, strings.TrimPrefix(part.GetNamePart(), "."))
			head.custom = head.custom || part.GetIsExtension()
		}
		flat = flatten(flat, head, c.parsed.OptionNode(each).GetValue(), 0)
	}
	return flat
}

func flatten(flat options, at option, value ast.ValueNode, depth int) options {
	if value == nil || depth > maxOptionDepth {
		return flat
	}
	switch value := value.Value().(type) {
	case []ast.ValueNode:
		for _, item := range value {
			flat = flatten(flat, at, item, depth+1)
		}
	case []*ast.MessageFieldNode:
		if len(value) == 0 {
			at.empty = true
			flat = append(flat, at)
		}
		for _, member := range value {
			inner := at
			inner.name += "." + string(member.Name.Name.AsIdentifier())
			flat = flatten(flat, inner, member.Val, depth+1)
		}
	default:
		at.value = fmt.Sprint(value)
		flat = append(flat, at)
	}
	return flat
}
