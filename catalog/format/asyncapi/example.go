package asyncapi

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// examples reads a list of examples, in the specification's form or in that of
// Microcks, which puts each under its name.
func (r *reader) examples(list *document.Node, payload catalog.Schema) (examples []catalog.Example) {
	switch list = r.follow(list); {
	case list == nil:
		return nil
	case isExample(list):
		return []catalog.Example{r.example(list, "", payload)}
	}
	for i := range list.Items {
		slot := &list.Items[i]
		item := r.follow(slot)
		if isExample(item) {
			examples = append(examples, r.example(item, slot.Key, payload))
		} else if item != nil {
			examples = append(examples, r.irregularExamples(slot, item, payload)...)
		}
	}
	return examples
}

func isExample(n *document.Node) bool { return n.Get("payload") != nil || n.Get("headers") != nil }

func (r *reader) irregularExamples(slot, item *document.Node, payload catalog.Schema) (examples []catalog.Example) {
	for member := range item.Members() {
		if named := r.follow(member); isExample(named) {
			examples = append(examples, r.example(named, member.Key, payload))
		}
	}
	if len(examples) > 0 {
		return examples
	}
	for member := range item.Members() {
		if payload != nil && payload.Root().Field(member.Key) != nil {
			return []catalog.Example{{Name: slot.Key, Payload: item.JSON(), At: item.Position()}}
		}
	}
	return nil
}

// checkExamples reports the examples that are not in the specification's form.
func (r *reader) checkExamples(list *document.Node) {
	for slot := range list.Elements() {
		switch item := r.follow(slot); {
		case item == nil:
		case isExample(item):
			r.check(item, &exampleSpec)
		case len(r.irregularExamples(slot, item, nil)) > 0:
			r.warningf(slot, "This example stands under its name. AsyncAPI wants name, payload and headers side by side.")
		default:
			r.warningf(slot, "This example has neither payload nor headers.")
		}
	}
}

func (r *reader) example(n *document.Node, name string, payload catalog.Schema) catalog.Example {
	textual := payload != nil && payload.Root().Kind == catalog.KindString
	return catalog.Example{
		Name:    cmp.Or(r.text(n.Get("name")), name),
		Summary: r.text(cmp.Or(n.Get("summary"), n.Get("description"))),
		Payload: exampleValue(r.get(n, "payload"), textual),
		Headers: exampleValue(r.get(n, "headers"), false),
		At:      n.Position(),
	}
}

// exampleValue returns a value as JSON. Authors paste JSON as text, which counts
// as what it spells unless the payload itself is text.
func exampleValue(n *document.Node, textual bool) catalog.JSON {
	if text := strings.TrimSpace(n.Str()); !textual && (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) {
		if pasted := document.ParseText(n.Position(), document.JSON, []byte(text)); pasted.Root != nil && len(pasted.Findings) == 0 {
			return pasted.Root.JSON()
		}
	}
	return n.JSON()
}
