package protobuf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
)

// Digest covers the message and the types that it uses, with their comments and
// options. Other messages of the same files do not count.
func (s *Schema) Digest() catalog.Digest {
	parts := []string{s.PinDigest().String()}
	for _, d := range s.reachable(s.root) {
		parts = append(parts, strings.Join(slices.Sorted(slices.Values(d.reservedNames)), " "))
		parts = append(parts, fmt.Sprint(d.oneofRules))
		for _, f := range d.fields {
			parts = append(parts, strconv.FormatBool(s.hasPresence(f)), fmt.Sprint(f.options))
		}
	}
	return catalog.DigestOf(parts...)
}

// PinDigest is the digest that pins hold, and so never changes. It leaves out
// reserved names, the rules of oneofs, empty options and the presence of fields.
func (s *Schema) PinDigest() catalog.Digest {
	parts := []string{string(catalog.Protobuf), s.display.Name}
	for _, d := range s.reachable(s.root) {
		if isBuiltInDecimal(d) {
			continue
		}
		parts = append(parts, fmt.Sprint(d.fullName, d.isEnum, d.closed, d.extensible, d.reserved), collapseWhitespace(d.comment))
		parts = d.options.appendTo(parts)
		for _, f := range d.fields {
			parts = s.appendField(parts, f)
		}
		for _, value := range d.values {
			parts = append(parts, value.name, fmt.Sprint(value.number, value.deprecated), collapseWhitespace(value.comment))
		}
	}
	return catalog.DigestOf(parts...)
}

func (s *Schema) appendField(parts []string, f *field) []string {
	typeName := f.typeName
	if target := s.targets[f]; target != nil && !isBuiltInDecimal(target) {
		typeName = target.fullName
	}
	parts = append(parts, f.name, typeName, f.oneof, collapseWhitespace(f.comment), f.rules.defaultValue,
		fmt.Sprint(f.number, int(s.kindOf(f)), f.repeated, f.required, f.rules.required))
	parts = append(parts, f.rules.examples...)
	for _, limits := range [...][]constraint{f.rules.list, f.rules.value} {
		for _, l := range limits {
			parts = append(parts, l.Name, l.Value)
		}
	}
	return f.options.appendTo(parts)
}

func (o options) appendTo(parts []string) []string {
	for _, each := range o {
		if !each.empty {
			parts = append(parts, each.name, each.value)
		}
	}
	return parts
}

// collapseWhitespace makes the places where a comment's lines break count as layout.
func collapseWhitespace(comment string) string { return strings.Join(strings.Fields(comment), " ") }
