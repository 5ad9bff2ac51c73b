package config

import (
	"net/url"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/support/textutil"
)

// caseSynonyms holds other common names of the cases, folded and without the word "case".
var caseSynonyms = map[string]string{
	"uppercamel": "pascal", "lowercamel": "camel", "lowersnake": "snake",
	"uppersnake": "screamingsnake", "constant": "screamingsnake", "macro": "screamingsnake",
}

func (r reader) conventions(n *document.Node) (c catalog.Conventions) {
	r.Mapping(n, contract.Keys{
		"event":   func(n *document.Node) { c.Event = r.naming(n) },
		"channel": func(n *document.Node) { c.Channel = r.naming(n) },
		"field":   func(n *document.Node) { c.Field = r.naming(n) },
		"headers": func(n *document.Node) {
			for _, header := range r.List(n) {
				c.Headers = append(c.Headers, header.Value)
			}
		},
		"guideline": func(n *document.Node) { c.Guideline = r.guideline(n) },
	})
	return c
}

// naming reads the name of a case or a pattern, and returns nil for anything else.
func (r reader) naming(n *document.Node) *catalog.Naming {
	text := r.Text(n).Get()
	if text == "" {
		return nil
	}
	// A text that could match only itself is meant as the name of a case.
	if !strings.ContainsAny(text, `^$*+?()[]{}|\`) {
		return r.namedCase(n, text)
	}
	naming := &catalog.Naming{Pattern: text}
	if _, err := naming.Regexp(); err != nil {
		r.invalid(n.Position(), "The convention for %s is ignored, since its pattern is no regular expression in RE2 syntax: %s.",
			n.Key, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		return nil
	}
	return naming
}

func (r reader) namedCase(n *document.Node, text string) *catalog.Naming {
	short := func(name string) string { return strings.TrimSuffix(textutil.Fold(name), "case") }
	var names []string
	for _, known := range catalog.NameCases() {
		if short(known.Name) == short(text) || short(known.Name) == caseSynonyms[short(text)] {
			return &catalog.Naming{Case: known.Name}
		}
		names = append(names, known.Name)
	}
	r.invalid(n.Position(), "The convention for %s is ignored, since %q is neither a pattern nor a known case. The cases are %s.",
		n.Key, text, textutil.Enumerate(names, len(names)))
	return nil
}

func (r reader) guideline(n *document.Node) string {
	link := r.Text(n).Get()
	if link == "" {
		return ""
	}
	address, err := url.Parse(link)
	if err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
		r.invalid(n.Position(), "guideline is %q, which is not an http or https URL.", link)
		return ""
	}
	return address.String()
}
