// Package config reads eventbook.yaml.
package config

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

type reader struct {
	contract.Reader
	// sourceName is the source whose configuration is being read, or "" for the root.
	sourceName string
}

// Read returns the configuration, without whatever cannot be read. A nil file
// gives the defaults.
func Read(files document.Files, file *document.File) (*catalog.Config, catalog.Findings) {
	c := &catalog.Config{}
	if file == nil {
		return c, nil
	}
	findings := slices.Clone(file.Findings)
	r := reader{contract.Reader{Files: files, Findings: &findings}, catalog.SourceOf(file.Path)}
	if file.Next != nil && file.Next.Root != nil {
		r.invalid(file.Next.Root.Position(), "Only the first YAML document of %s is read, and this is a second.", file.Path)
	}
	keys := contract.Keys{
		"title":            r.IntoString(&c.Title),
		"description":      r.IntoString(&c.Description),
		"teams":            func(n *document.Node) { c.Teams = r.teams(n) },
		"include":          r.globs(&c.Include),
		"exclude":          r.globs(&c.Exclude),
		"refs":             func(n *document.Node) { c.Refs = r.refs(n) },
		"sources":          func(n *document.Node) { c.Sources = r.sources(n) },
		"publishMeansSend": r.globs(&c.PublishMeansSend),
		"schemas": func(n *document.Node) {
			r.Mapping(n, contract.Keys{"events": r.globs(&c.EventSchemas), "types": r.globs(&c.TypeSchemas)})
		},
		"events":       func(n *document.Node) { c.Events = r.events(n) },
		"services":     func(n *document.Node) { c.Services = r.services(n) },
		"defaults":     func(n *document.Node) { c.Defaults = r.defaults(n) },
		"rules":        func(n *document.Node) { c.Rules = r.rules(n) },
		"conventions":  func(n *document.Node) { c.Conventions = r.conventions(n) },
		"waive":        func(n *document.Node) { c.Waivers = r.Waivers(n) },
		"recoveryTime": func(n *document.Node) { c.RecoveryTime = r.Duration(n).Get() },
		"editUrl":      func(n *document.Node) { c.EditURL = r.editURL(n) },
	}
	r.Mapping(r.OpenMapping(file.Root, file.Path, "each setting to its value"), keys)
	c.EventSchemas = append(c.EventSchemas, namedSchemas(c.Events)...)
	c.Written = catalog.WrittenConfig{Settings: writtenSettings(files, file.Root, keys), Refs: slices.Clone(c.Refs)}
	return c, findings
}

func writtenSettings(files document.Files, root *document.Node, keys contract.Keys) map[string]catalog.WrittenSetting {
	settings := map[string]catalog.WrittenSetting{}
	for member := range root.Members() {
		if keys.Find(member.Key) == nil {
			continue
		}
		value := member
		if ref := member.Ref(); ref != nil {
			value = cmp.Or(document.Resolve(files, ref, new(catalog.Findings)), member)
		}
		text := jsontext.Value(value.JSON())
		// A value that cannot be sorted counts as it is written.
		_ = text.Format(jsontext.ReorderRawObjects(true))
		settings[member.Key] = catalog.WrittenSetting{At: member.Position(), Digest: catalog.DigestOf(string(text))}
	}
	return settings
}

func (r reader) invalid(at catalog.Position, format string, args ...any) {
	r.Findings.Add(catalog.Errorf(catalog.RuleValue, at, format, args...))
}

func (r reader) globs(patterns *catalog.Patterns) func(*document.Node) {
	return func(n *document.Node) {
		for _, text := range r.List(n) {
			if pattern, valid := r.glob(text); valid {
				*patterns = append(*patterns, pattern)
			}
		}
	}
}

var (
	// runTogether matches what YAML makes of a list that lacks a space, a comma or its
	// brackets, or is unevenly indented: "-a/**", "a/** b/**", "a/**, b/**" or "a/** - b/**".
	runTogether = regexp.MustCompile(`^-|\n|(\*\*|/)[ ,]|( -|,) .*\*`)
	braces      = regexp.MustCompile(`\{[^{}]*\}`)
)

// glob returns a pattern with forward slashes, and whether it can be used.
func (r reader) glob(text catalog.Text) (pattern string, valid bool) {
	switch pattern = withForwardSlashes(text.Value); {
	case !doublestar.ValidatePattern(pattern):
		r.invalid(text.At, "The pattern %q is ignored, since a bracket or brace in it is not closed.", text.Value)
	case strings.HasPrefix(pattern, "!"):
		r.invalid(text.At, "The pattern %q is ignored, since ! does not negate here. Use include and exclude together.", text.Value)
	case runTogether.MatchString(braces.ReplaceAllString(pattern, "")):
		r.invalid(text.At, "The pattern %q is ignored, since it reads like a mistyped list. Put each pattern on a line of its own, after a dash and a space, with equal indentation.", text.Value)
	case leavesRoot(pattern):
		r.invalid(text.At, "The pattern %q is ignored, since it leads out of the catalog's folder.", text.Value)
	default:
		return pattern, true
	}
	return pattern, false
}

// withForwardSlashes reads a path that was typed on Windows.
func withForwardSlashes(name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func leavesRoot(name string) bool {
	name = path.Clean(strings.TrimLeft(name, "/"))
	return name == ".." || strings.HasPrefix(name, "../")
}

// refs returns the mappings with the longest prefix first, so that the first match is the best.
func (r reader) refs(n *document.Node) (refs []catalog.RefMapping) {
	for member := range r.OpenMapping(n, "refs", "each URL prefix or relative path to a folder").Members() {
		prefix, folder := strings.TrimSpace(member.Key), withForwardSlashes(r.Text(member).Get())
		prefix, valid := refPrefix(prefix)
		switch {
		case member.Kind() >= document.Array && folder == "":
		case !valid:
			r.invalid(member.Position(), "%q is not the start of a URL or of a relative path, such as https://schemas.example.com/ or ./shared/.", prefix)
		case folder == "":
			r.invalid(member.Position(), "%s is mapped to no folder. Write . for the catalog's root.", prefix)
		case leavesRoot(folder):
			r.invalid(member.Position(), "%s is mapped to %s, which lies outside the catalog's folder.", prefix, folder)
		default:
			refs = append(refs, catalog.RefMapping{Prefix: prefix, Folder: path.Clean(strings.TrimLeft(folder, "/"))})
		}
	}
	slices.SortStableFunc(refs, func(a, b catalog.RefMapping) int { return cmp.Compare(len(b.Prefix), len(a.Prefix)) })
	return refs
}

// hostWithoutScheme matches schemas.example.com/, which is more likely a slip than a folder.
var hostWithoutScheme = regexp.MustCompile(`^[\w-]+(\.[\w-]+)+/`)

// refPrefix returns a key of refs as references are matched against it, and whether it can be.
func refPrefix(key string) (prefix string, valid bool) {
	address, err := url.Parse(key)
	switch {
	case err != nil || key == "" || hostWithoutScheme.MatchString(key):
		return key, false
	case address.IsAbs():
		return key, true
	}
	return document.RelativeAddress(withForwardSlashes(key)), true
}

// severitySynonyms holds the words that other linters have taught people.
var severitySynonyms = map[string]catalog.Severity{"advice": catalog.Info, "warn": catalog.Warning, "false": catalog.Off}

func (r reader) rules(n *document.Node) map[catalog.Rule]catalog.Fact[catalog.Severity] {
	rules := map[catalog.Rule]catalog.Fact[catalog.Severity]{}
	for member := range r.OpenMapping(n, "rules", "each rule's id to its severity").Members() {
		severity := severitySynonyms[strings.ToLower(member.Fact("").Get())]
		if severity == "" {
			word := r.Choice(member, string(catalog.Error), string(catalog.Warning), string(catalog.Info), string(catalog.Off))
			severity = catalog.Severity(word.Get())
		}
		if severity != "" {
			id := catalog.Rule(strings.ToLower(strings.TrimSpace(member.Key)))
			rules[id] = catalog.Fact[catalog.Severity]{Value: severity, At: member.Position()}
		}
	}
	return rules
}

func (r reader) editURL(n *document.Node) string {
	link := r.Text(n).Get()
	if link == "" {
		return ""
	}
	address, err := url.Parse(link)
	if err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
		r.invalid(n.Position(), "editUrl is %q, which is not an http or https URL.", link)
		return ""
	}
	if !strings.Contains(link, "{path}") {
		return strings.TrimSuffix(link, "/") + "/{path}"
	}
	return link
}
