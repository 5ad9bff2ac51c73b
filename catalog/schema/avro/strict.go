package avro

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// The checks in this file warn of schemas whose meaning is plain, but which Avro's libraries refuse.

// checkDefinedFirst warns of a name that is used above its definition. Only a protocol and IDL may do that.
func (r *reader) checkDefinedFirst(use, definition *document.Node) {
	file := use.File
	if file.Root.Get("protocol") != nil || strings.EqualFold(path.Ext(file.Path), ".avdl") || use.Position().Compare(definition.Position()) >= 0 {
		return
	}
	r.findings.Add(catalog.Warningf(catalog.RuleSchema, use.Position(),
		"The type %s is used before its definition on line %d, which most Avro libraries refuse.", use.Text, definition.Position().Line).
		WithFix("Move the definition to the first use, and write the name for each later one."))
}

func (r *reader) checkOrder(order *document.Node) {
	if order.Kind() > document.Null && !slices.Contains([]string{"ascending", "descending", "ignore"}, order.Str()) {
		r.findings.Add(catalog.Warningf(catalog.RuleSchema, order.Position(),
			"A field's order must be ascending, descending or ignore, not %s.", order.JSON()))
	}
}

func (r *reader) checkAliases(aliases *document.Node) {
	notText := func(item document.Node) bool { return item.Type != document.String }
	if aliases.Kind() > document.Null && (aliases.Kind() != document.Array || slices.ContainsFunc(aliases.Items, notText)) {
		r.findings.Add(catalog.Warningf(catalog.RuleSchema, aliases.Position(), "The aliases must be a list of names, which is all that Avro libraries accept."))
	}
}
