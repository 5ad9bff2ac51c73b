package contract

import (
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Into returns a key's function that stores a text.
func (r Reader) Into(fact **catalog.Text) func(*document.Node) {
	return func(n *document.Node) { *fact = r.Text(n) }
}

// IntoString returns a key's function that stores a text without its position.
func (r Reader) IntoString(text *string) func(*document.Node) {
	return func(n *document.Node) { *text = r.Text(n).Get() }
}

// Range reads a range of versions. "latest" is the same as none.
func (r Reader) Range(n *document.Node) *catalog.Text {
	text := r.Text(n)
	if text == nil || strings.EqualFold(text.Value, "latest") {
		return nil
	}
	if _, err := semver.NewConstraint(text.Value); err != nil {
		r.invalid(n, "%s is %q, which is not a range of versions such as ^1.2 or >=1.0.0 <3.", keyLabel(n), text.Value)
		return nil
	}
	return text
}

// Owner reads the id of a team, or a mapping of contact details.
func (r Reader) Owner(n *document.Node) *catalog.Fact[catalog.Owner] {
	var owner catalog.Owner
	if n = r.follow(n); n.Kind() == document.Object {
		r.Mapping(n, r.ContactKeys(&owner.Contact))
	} else {
		owner.Team = r.Text(n).Get()
	}
	if owner == (catalog.Owner{}) {
		return nil
	}
	return &catalog.Fact[catalog.Owner]{Value: owner, At: n.Position(), From: r.From}
}

// ContactKeys returns the keys that say how to reach a team, which fill in c.
func (r Reader) ContactKeys(c *catalog.Contact) Keys {
	return Keys{"name": r.IntoString(&c.Name), "email": r.IntoString(&c.Email), "url": r.IntoString(&c.URL), "chat": r.IntoString(&c.Chat)}
}

func (r Reader) valueMeanings(n *document.Node) (values []catalog.ValueMeaning) {
	for member := range r.OpenMapping(n, "values", "each value to its meaning").Members() {
		values = append(values, catalog.ValueMeaning{Value: member.Key, Meaning: r.Text(member).Get(), At: member.Position()})
	}
	return values
}

// Waivers reads one waiver or a list of them. One without a reason does not count.
func (r Reader) Waivers(n *document.Node) (waivers []catalog.Waiver) {
	for _, item := range r.Items(n) {
		if item.Kind() > document.Null && item.Kind() != document.Object {
			r.invalid(item, "Each item of waive must be a mapping with a rule and a reason, not %s.", item.Kind())
			continue
		}
		waiver, rule := catalog.Waiver{At: item.Position()}, ""
		r.Mapping(item, Keys{"rule": r.IntoString(&rule), "field": r.IntoString(&waiver.Field), "reason": r.IntoString(&waiver.Reason)})
		waiver.Rule = catalog.Rule(strings.ToLower(rule))
		if rule != "" && waiver.Reason != "" {
			waivers = append(waivers, waiver)
		} else if item.Kind() == document.Object {
			r.invalid(item, "A waiver needs both a rule and a reason, so this one is not applied.")
		}
	}
	return waivers
}

// Items returns the items of a list. Any other value is a list of one.
func (r Reader) Items(n *document.Node) []*document.Node {
	switch n = r.follow(n); {
	case n == nil:
		return nil
	case n.Kind() == document.Array:
		return slices.Collect(n.Elements())
	}
	return []*document.Node{n}
}
