package contract

import (
	"strings"

	"github.com/Masterminds/semver/v3"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Consumer reads x-contract on a receiving operation.
func (r Reader) Consumer(n *document.Node) (c catalog.Consumer) {
	if n == nil {
		return c
	}
	r.Mapping(n, Keys{
		"purpose":       r.Into(&c.Purpose),
		"versions":      func(n *document.Node) { c.Versions = r.Range(n) },
		"uses":          func(n *document.Node) { c.Uses = r.names(n) },
		"deduplication": r.Into(&c.Deduplication),
		"expiry":        r.Into(&c.Expiry),
		"exits":         func(n *document.Node) { c.Exits = listFact(n, r.List(n)) },
		"replay":        r.Into(&c.Replay),
		"consumerGroup": r.Into(&c.ConsumerGroup),
		"waive":         func(n *document.Node) { c.Waivers = r.Waivers(n) },
	})
	return c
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
