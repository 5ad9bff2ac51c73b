package eventcatalog

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/mdx"
)

func (r *reader) service() {
	r.part.Application = &catalog.Application{
		Key: r.id, Title: r.title(), Summary: r.text("summary"), Spec: source, At: r.position(),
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
		if name := n.Fact("").Get(); hasExtension(name, ".yml", ".yaml", ".json") && !strings.Contains(name, "://") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		switch file := document.OpenAnyCase(r.Files, r.beside(name)); {
		case file == nil:
		case file.Root.Get("asyncapi") != nil && !r.superseded:
			r.part.Specifications = append(r.part.Specifications, file.Path)
		default:
			r.part.Claims = append(r.part.Claims, file.Path)
		}
	}
}

func (r *reader) domain() {
	definition := &catalog.DomainDefinition{
		Key: r.id, Title: r.title(), Summary: r.text("summary"), Owner: r.owner(), Manual: r.manual(), At: r.position(),
		Services: slices.Concat(idsOf(r.Matter.Get(string(services))), idsOf(r.Matter.Get(string(agents)))),
	}
	// Services below the domain's folder know their domain; those of its systems may lie anywhere.
	if listed := idsOf(r.Matter.Get(string(systems))); listed != nil {
		for _, system := range slices.Concat(r.listed(r.folder, systems), r.listed(r.root(), systems)) {
			if slices.Contains(listed, system.id) {
				definition.Services = append(definition.Services, r.servicesOf(system)...)
			}
		}
	}
	r.part.Domains = []*catalog.DomainDefinition{definition}
	r.specifications()
}

func (r *reader) servicesOf(system *resource) []string {
	ids := idsOf(system.Matter.Get(string(services)))
	if system.parent != r.folder {
		for _, service := range r.listed(system.folder, services) {
			ids = append(ids, service.id)
		}
	}
	return ids
}

func (r *reader) channel() {
	route := &catalog.Route{
		// A channel with no address is known by its id, which is usually the topic's name.
		Key: r.id, Address: cmp.Or(r.text("address"), r.id), Title: r.text("name"), At: r.position(),
		Description: paragraphs(r.text("summary"), r.prose()), Contract: r.contract(),
	}
	delivery := r.Choice(r.Matter.Get("deliveryGuarantee"), "at-least-once", "at-most-once", "exactly-once")
	route.Contract.Delivery = cmp.Or(route.Contract.Delivery, delivery)
	for _, protocol := range r.List(r.Matter.Get("protocols")) {
		route.Bindings = append(route.Bindings, catalog.Binding{Protocol: protocol.Value})
	}
	for n := range r.Matter.Get("parameters").Members() {
		route.Parameters = append(route.Parameters, catalog.Parameter{
			Name: n.Key, Description: textOf(n, "description"), Default: textOf(n, "default"),
			Values: n.Get("enum").Strings(), Examples: n.Get("examples").Strings(),
		})
	}
	r.part.Channels = []*catalog.Route{route}
}

func (r *reader) team() {
	team := &catalog.TeamDefinition{
		Key: r.id, At: r.position(), Person: r.collection == users,
		Contact: catalog.Contact{
			Name: r.title(), Email: r.text("email"), Chat: cmp.Or(r.text("slackDirectMessageUrl"), r.text("msTeamsDirectMessageUrl")),
		},
		Description: paragraphs(cmp.Or(r.text("summary"), r.text("role")), r.prose()),
	}
	for _, id := range idsOf(r.Matter.Get("members")) {
		if user := r.member(users, id); user != nil {
			id = user.title()
		}
		team.Members = append(team.Members, id)
	}
	r.part.Teams = []*catalog.TeamDefinition{team}
}
