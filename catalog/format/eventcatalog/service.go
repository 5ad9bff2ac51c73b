package eventcatalog

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/internal/mdx"
)

func (r *reader) service() {
	r.part.Application = &catalog.Application{
		Key: r.id, Title: r.title(), Summary: r.text("summary"), Spec: formatName, At: r.position(),
		Contract: r.contract(), Tags: r.tags(), Links: r.links(), Manual: r.manual(),
	}
	r.part.Uses = slices.Concat(r.uses("sends", "to", catalog.Send), r.uses("receives", "from", catalog.Receive))
	r.specifications()
}

// uses returns one use for each message of a list, and each of its channels.
func (r *reader) uses(key, channelsKey string, action catalog.Action) (uses []*catalog.Use) {
	for _, pointer := range items(r.Matter.Get(key)) {
		use := catalog.Use{Action: action, At: pointer.Position(), MessageKey: idOf(pointer), Description: triggers(pointer)}
		if use.MessageKey == "" {
			r.part.Findings.Add(catalog.Errorf(catalog.RuleStructure, use.At, "This item of %s has no id, so it is ignored.", key))
			continue
		}
		// A version need not be SemVer, so whether it names any is for the join to say.
		if versions := r.Text(pointer.Get("version")); !strings.EqualFold(versions.Get(), "latest") {
			use.Consumer.Versions = versions
		}
		use.Consumer.Uses = r.List(pointer.Get("fields"))
		over := routes(pointer.Get(channelsKey))
		if over == nil {
			uses = append(uses, &use)
		}
		for _, route := range over {
			routed := use
			routed.Route, uses = route, append(uses, &routed)
		}
	}
	return uses
}

// triggers says in words what a service does on receiving a message.
func triggers(pointer *document.Node) string {
	var sentences []string
	for _, trigger := range items(pointer.Get("triggers")) {
		sentence := "Triggers " + mdx.Escape(idOf(trigger))
		if condition := textOf(trigger, "condition"); condition != "" {
			sentence += " (" + mdx.Escape(strings.TrimSuffix(condition, ".")) + ")"
		}
		sentences = append(sentences, sentence+".")
	}
	return strings.Join(sentences, " ")
}

// specifications notes the API documents of a service or a domain, whether it
// lists them or they just lie beside it.
func (r *reader) specifications() {
	named := []*document.Node{r.Matter.Get("schemaPath")}
	listed := r.Matter.Get("specifications")
	for item := range listed.Elements() {
		named = append(named, item.Get("path"))
	}
	named = slices.AppendSeq(named, listed.Members())
	names := []string{"asyncapi.yml", "asyncapi.yaml", "asyncapi.json"}
	for _, n := range named {
		if name := n.Fact("").Get(); driver.HasExtension(name, ".yml", ".yaml", ".json") && !strings.Contains(name, "://") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		switch file := document.OpenAnyCase(r.Files, r.siblingPath(name)); {
		case file == nil:
		case file.Root.Get("asyncapi") != nil && !r.superseded:
			r.part.Specifications = append(r.part.Specifications, file.Path)
		default:
			r.part.CoveredFiles = append(r.part.CoveredFiles, file.Path)
		}
	}
}
