package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/document"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/load/loadtest"
)

const top = "../.."

// pages returns the text of each file of the manual, by its path from the top.
func pages(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	found := map[string]string{}
	for _, pattern := range append(patterns, "*.md", "docs/*.md", "docs/guides/*.md") {
		names, _ := filepath.Glob(filepath.Join(top, pattern))
		for _, name := range names {
			content, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			found[relative(top, name)] = string(content)
		}
	}
	return found
}

// snippet is a block or a span of code in the manual.
type snippet struct {
	at catalog.Position
	// info is what follows a block's fence.
	info, text string
}

func snippets(t *testing.T) (all []snippet) {
	t.Helper()
	for name, page := range pages(t) {
		source := []byte(page)
		add := func(n ast.Node, info string, code []byte) {
			all = append(all, snippet{catalog.Position{File: name, Line: 1 + strings.Count(page[:n.Pos()], "\n")}, info, string(code)})
		}
		_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if block, ok := n.(*ast.FencedCodeBlock); ok && entering {
				info := ""
				if block.Info != nil {
					info = string(block.Info.Value(source))
				}
				add(n, info, block.Lines().Value(source))
			} else if code, ok := n.(*ast.Text); ok && entering && n.Parent().Kind() == ast.KindCodeSpan {
				add(n.Parent(), "", code.Value(source))
			}
			return ast.WalkContinue, nil
		})
	}
	slices.SortFunc(all, func(a, b snippet) int { return a.at.Compare(b.at) })
	return all
}

func TestDocsLinksResolve(t *testing.T) {
	read := map[string]*catalog.Manual{}
	for name, page := range pages(t) {
		read[name] = manual.New(catalog.Position{File: name}, page)
	}
	linked := map[string]bool{"README.md": true, "CHANGELOG.md": true}
	for _, page := range read {
		for _, link := range page.Links {
			linked[link.File] = true
			named := func(h catalog.Heading) bool { return h.Anchor == link.Fragment }
			if _, err := os.Stat(filepath.Join(top, link.File)); err != nil || link.File == "" ||
				link.Fragment != "" && (read[link.File] == nil || !slices.ContainsFunc(read[link.File].Headings, named)) {
				t.Errorf("%s: %s leads nowhere", link.At, link.Target)
			}
		}
	}
	for name := range read {
		if !linked[name] {
			t.Errorf("no page links to %s", name)
		}
	}
}

// The blocks that name their file are one catalog, which package contracts tests.
func TestDocsExamplesLoad(t *testing.T) {
	loaded := 0
	for _, s := range snippets(t) {
		name, content := exampleFile(t, s)
		if name == "" {
			continue
		}
		loaded++
		snapshot := loadtest.FS(t, fstest.MapFS{name: {Data: []byte(content)}})
		report, err := new(lint.Checker).Check(t.Context(), snapshot, "2027-01-02")
		if err != nil {
			t.Fatal(err)
		}
		faults := slices.Concat(snapshot.Findings, lint.WithoutContext(lint.Filter{Rule: "unknown-rule"}.Apply(report.Findings)))
		for _, f := range faults {
			t.Errorf("%s: %s", s.at, f.Message)
		}
	}
	if loaded == 0 {
		t.Error("found no example")
	}
}

// exampleFile returns the file that an example is or belongs in. The name is "" for what is no input of ours.
func exampleFile(t *testing.T, s snippet) (name, content string) {
	t.Helper()
	if s.info == "markdown" && strings.HasPrefix(s.text, "---") {
		return "flow.md", s.text
	} else if s.info != "yaml" && s.info != "json" {
		return "", ""
	}
	file := document.Parse("example."+s.info, []byte(s.text))
	switch {
	case len(file.Findings) > 0:
		t.Errorf("%s: %s", s.at, file.Findings[0].Message)
	case file.Root.Get("x-contract") != nil:
		return "asyncapi.yaml", fmt.Sprintf("asyncapi: 3.1.0\ninfo: {title: Loans, version: 1.0.0, x-contract: %s}", file.Root.Get("x-contract").JSON())
	case file.Root.Get("asyncapi") != nil:
		return "asyncapi.yaml", s.text
	case file.Root.Get("openapi") != nil:
		return "openapi.yaml", s.text
	case file.Root.Get("apiVersion") != nil:
		return "catalog-info.yaml", s.text
	case s.info == "yaml" && file.Root.Get("properties") != nil:
		return "loan.schema.yaml", s.text
	case isPipeline(file.Root):
	case s.info == "yaml" && len(commandsIn(s.text)) == 0:
		return catalog.ConfigFile, s.text
	}
	return "", ""
}

// isPipeline reports whether an example is a workflow of GitHub's, or includes a template in GitLab.
func isPipeline(root *document.Node) bool {
	included := slices.Collect(root.Get("include").Elements())
	return root.Get("jobs") != nil || len(included) > 0 && included[0].Get("project") != nil
}
