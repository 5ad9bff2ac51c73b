package manual

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/format/internal/mdx"
)

// foreignKeys are keys of site generators that look like slips for ours.
var foreignKeys = []string{"events", "owners", "domains", "versions", "subtitle", "titles", "state", "deprecated", "flows", "weight", "published"}

// Read returns what a Markdown file holds.
func Read(files document.Files, file *document.File) *catalog.Markdown {
	source := Split(file)
	m := &catalog.Markdown{Findings: source.Findings, Digest: catalog.DigestOf(file.Root.Str())}
	r := contract.Reader{Files: files, Findings: &m.ContractFindings}

	var title, summary string
	var flow, nested *document.Node
	keys := contractKeys(r, m, &m.Contract)
	keys["title"] = func(n *document.Node) { title = n.Fact("").Get() }
	keys["summary"] = func(n *document.Node) { summary = cmp.Or(n.Fact("").Get(), summary) }
	keys["description"] = func(n *document.Node) { summary = cmp.Or(summary, n.Fact("").Get()) }
	keys["flow"] = func(n *document.Node) { flow = n }
	keys[contract.Key] = func(n *document.Node) { nested = n }
	for member := range source.Matter.Members() {
		if read := keys.Find(member.Key); read != nil {
			read(member)
		} else if near := likelyIntendedKey(member.Key, keys); near != "" {
			reportMistyped(m, member, near)
		}
	}
	if nested != nil {
		var block catalog.Contract
		r.Mapping(nested, contractKeys(r, m, &block))
		m.Contract = block.WithDefaults(m.Contract)
	}

	if strings.EqualFold(path.Ext(file.Path), ".mdx") {
		source.Body = mdx.Markdown(source.Body, mdx.Page{Matter: source.Matter})
	}
	m.Manual = Titled(source.At, title, source.Body)
	m.Findings.Add(Check(m.Manual)...)
	if steps := readFlow(contract.Reader{Files: files, Findings: &m.Findings}, flow); steps != nil {
		name := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
		title = cmp.Or(m.Manual.Title, name)
		m.Flow = &catalog.Flow{
			ID:    cmp.Or(catalog.Slug(m.Contract.ID.Get()), catalog.Slug(title), catalog.Slug(name), "flow"),
			Title: title, Summary: summary, Owner: m.Contract.Owner, Steps: steps, Manual: m.Manual, At: flow.Position(),
		}
	}
	return m
}

// contractKeys returns the keys that may stand in front matter or in its x-contract.
func contractKeys(r contract.Reader, m *catalog.Markdown, block *catalog.Contract) contract.Keys {
	keys := r.BlockKeys(block)
	keys["event"] = r.Into(&m.Event)
	keys["fields"] = func(n *document.Node) { m.Fields = r.FieldsByPath(n) }
	return keys
}

// likelyIntendedKey returns the key of ours that an unknown one is a slip for, or "".
// Front matter is shared with other tools, so it must be very close.
func likelyIntendedKey(key string, keys contract.Keys) string {
	key = strings.ToLower(key)
	near := catalog.NearestName(key, slices.Sorted(maps.Keys(keys)))
	if len(near) < 4 || slices.Contains(foreignKeys, key) {
		return ""
	}
	swapped := slices.Equal(slices.Sorted(slices.Values([]byte(key))), slices.Sorted(slices.Values([]byte(near))))
	if !swapped && levenshtein.ComputeDistance(key, strings.ToLower(near)) > 1+len(near)/8 {
		return ""
	}
	return near
}

func reportMistyped(m *catalog.Markdown, member *document.Node, near string) {
	finding := catalog.Warningf(catalog.RuleUnknownKey, member.Position(),
		"The key %q is not known here, and is ignored. Did you mean %s?", member.Key, near)
	// A slip in one of these two keeps the file from being used as its author meant.
	if near == "event" || near == "flow" {
		m.Findings.Add(finding)
	} else {
		m.ContractFindings.Add(finding)
	}
}
