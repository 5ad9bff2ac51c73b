package config

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/support/redact"
)

const (
	// MinPollInterval is the shortest time between two looks at a remote.
	MinPollInterval = time.Second
	// maxSources bounds the work that one file can ask for.
	maxSources = 1000
)

// remoteLike tells a URL from a path where an entry is a lone text.
var remoteLike = regexp.MustCompile(`^[^/\\]{2,}:`)

// sources reads a list, or a mapping by name.
func (r reader) sources(n *document.Node) (sources []catalog.Source) {
	// Credentials are kept out of sight only in the configuration, so no $ref leads from here.
	r.Files = noFiles{}
	if n.Kind() == document.Null {
		return nil
	}
	items := n.Items
	if n.Kind() < document.Array || n.Get("url") != nil || n.Get("path") != nil {
		items = []document.Node{*n}
		items[0].Key = ""
	}
	seen := map[catalog.Source]int{}
	for i := range items {
		if i == maxSources {
			r.Findings.Add(catalog.Errorf(catalog.RuleLimit, items[i].Position(), "Only the first %d sources are read.", maxSources))
			break
		}
		source := r.source(&items[i])
		place := catalog.Source{URL: redact.Text(source.URL, redact.Strict), Path: source.Path, Ref: source.Ref, Dir: source.Dir}
		if line := seen[place]; line > 0 && source.Problem == "" {
			r.Findings.Add(catalog.Warningf(catalog.RuleCollision, source.At, "This source is already listed on line %d.", line))
			continue
		}
		seen[place], sources = source.At.Line, append(sources, source)
	}
	nameSources(sources)
	return sources
}

// source reads one entry. A lone text is its URL or its path.
func (r reader) source(n *document.Node) catalog.Source {
	s := catalog.Source{Name: n.Key, At: n.Position()}
	switch text := n.Fact("").Get(); {
	case n.Kind() == document.Object:
		r.Mapping(n, contract.Keys{
			"name": r.IntoString(&s.Name), "url": r.IntoString(&s.URL), "path": r.IntoString(&s.Path),
			"ref": r.IntoString(&s.Ref), "dir": r.IntoString(&s.Dir),
			"poll": func(n *document.Node) { s.Poll = r.poll(n) },
		})
	case remoteLike.MatchString(text):
		s.URL = text
	default:
		s.Path = text
	}
	s.Name, s.Path = catalog.Slug(s.Name), withForwardSlashes(s.Path)
	return NormalizeSource(s)
}

// NormalizeSource returns a source with its Dir cleaned, and its Fault set if it has one.
func NormalizeSource(s catalog.Source) catalog.Source {
	dir := path.Clean(strings.TrimLeft(withForwardSlashes(s.Dir), "/"))
	switch {
	case s.URL == "" && s.Path == "":
		s.Problem = "it has neither a url nor a path"
	case s.URL != "" && s.Path != "":
		s.Problem = "it has both a url and a path, and may have only one"
	case s.Path != "" && s.Ref != "":
		s.Problem = "a path is read as it is on disk and takes no ref, for which it must be written as a url"
	case leavesRoot(dir) || strings.Contains("/"+strings.ToLower(dir)+"/", "/.git/"):
		s.Problem = fmt.Sprintf("its dir %q is not a folder within it", s.Dir)
	}
	if s.Dir = dir; dir == "." {
		s.Dir = ""
	}
	return s
}

func (r reader) poll(n *document.Node) time.Duration {
	period := r.Duration(n)
	if period != nil && period.Value < MinPollInterval {
		r.Findings.Add(catalog.Warningf(catalog.RuleValue, n.Position(), "poll is below the minimum of %s, which is taken instead.", MinPollInterval))
		return MinPollInterval
	}
	return period.Get()
}

// nameSources names the unnamed after their repository or folder. Namesakes all
// take a longer name, so that none depends on its place in the list.
func nameSources(sources []catalog.Source) {
	short, long := make([]string, len(sources)), make([]string, len(sources))
	count := map[string]int{}
	for i, s := range sources {
		place := strings.TrimSuffix(strings.TrimRight(redact.Text(cmp.Or(s.URL, s.Path), redact.Strict), "/"), ".git")
		place, _, _ = strings.Cut(path.Clean(strings.ReplaceAll(place, ":", "/")), "?")
		short[i] = cmp.Or(s.Name, catalog.Slug(path.Base(place)), "source")
		long[i] = path.Base(path.Dir(place)) + " " + short[i]
		if s.Dir+s.Ref != "" {
			long[i] = short[i] + " " + cmp.Or(s.Dir, s.Ref)
		}
		count[short[i]]++
	}
	lines := map[string]int{}
	for i := range sources {
		s := &sources[i]
		if s.Name == "" && count[short[i]] > 1 {
			s.Name = catalog.Slug(long[i])
		}
		if s.Name = cmp.Or(s.Name, short[i]); lines[s.Name] > 0 {
			s.Problem = cmp.Or(s.Problem, fmt.Sprintf("the source on line %d is named %s too, and each needs a name of its own", lines[s.Name], s.Name))
			// No slug has a dot, so this name is free.
			s.Name = fmt.Sprintf("%s.%d", s.Name, i+1)
		}
		lines[s.Name] = s.At.Line
	}
}

// noFiles is a repository in which no reference leads anywhere.
type noFiles struct{}

func (noFiles) Open(string) *document.File    { return nil }
func (noFiles) Find(document.Symbol) []string { return nil }
