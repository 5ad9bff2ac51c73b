package protobuf

import (
	"encoding/json"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
)

// shownOptions are those that have a place of their own on a page, with all the options below them.
var shownOptions = []string{"buf.validate", "validate", "deprecated", "default", "confluent.field_meta.doc", "confluent.message_meta.doc"}

// asAnnotations returns the options that a page does not show otherwise.
func (o options) asAnnotations() (all []catalog.Annotation) {
	for _, each := range o {
		if slices.ContainsFunc(shownOptions, func(name string) bool { return strings.HasPrefix(each.name+".", name+".") }) {
			continue
		}
		value := jsonvalue.Quote(each.value)
		switch {
		case each.empty:
			value = jsonvalue.Object()
		case json.Valid([]byte(each.value)):
			// Options are read without their types, so what looks like a number or a boolean is one.
			value = catalog.JSON(each.value)
		}
		all = append(all, catalog.Annotation{Key: each.name, Value: value})
	}
	return all
}

// remark adds a text, which may be empty, under the keyword that it is about.
func (f *field) remark(keyword, text string) {
	if text != "" {
		f.remarks = append(f.remarks, catalog.Annotation{Key: keyword, Value: jsonvalue.Quote(text)})
	}
}
