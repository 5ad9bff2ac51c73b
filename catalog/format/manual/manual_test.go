package manual_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark/ast"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
)

var start = catalog.Position{File: "depot/docs/a.md", Line: 1}

func TestTitle(t *testing.T) {
	tests := []struct{ given, text, want string }{
		{"", "# The *depot*\n\nText", "The depot|3|Text"},
		{"", "\n<!-- lint off -->\nThe\ndepot\n===\nText", "The depot|6|Text"},
		{"", "## Depot\nText", "|1|## Depot\nText"},
		{"", "# Domain context\n# Examples", "|1|# Domain context\n# Examples"},
		{"", "#\nText", "|1|#\nText"},
		{"Depot", "# Depot\nText", "Depot|2|Text"},
		{"Depot", "# Other\nText", "Depot|1|# Other\nText"},
	}
	for _, test := range tests {
		m := manual.Titled(start, test.given, test.text)
		if got := fmt.Sprintf("%s|%d|%s", m.Title, m.At.Line, m.Body); got != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestAnchors(t *testing.T) {
	m := manual.New(start, "# Title\n## A & `b_c`: [Größe](x)?\n## Same\n## Same-1\nSame\n---\n```\n## Code\n```\n> ### 配送 &amp; \\*\n## 🚚")
	var got []string
	for _, heading := range m.Headings {
		line, _, _ := strings.Cut(m.Body[heading.Offset:], "\n")
		got = append(got, fmt.Sprintf("%s|%s|%.4s", heading.Anchor, heading.Text, line))
	}
	want := []string{"a--b_c-größe|A & b_c: Größe?|## A", "same|Same|## S", "same-1|Same-1|## S", "same-2|Same|Same", "配送--|配送 & *|> ##", "section|🚚|## 🚚"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSections(t *testing.T) {
	for topic, headings := range map[catalog.ManualSection][]string{
		catalog.SectionContext:      {"1. DOMAIN CONTEXT", "Overview", "The domain", "**Background**"},
		catalog.SectionFlows:        {"2) Business process flows", "Business processes", "Workflow", "Life-cycle"},
		catalog.SectionExamples:     {"Examples:", "Sample payload", "Example flows"},
		catalog.SectionEdgeCases:    {"IV. Edge-cases & repair hints", "Troubleshooting", "Errors", "When things go wrong"},
		catalog.SectionArchitecture: {"Architecture overview", "Dependencies", "System context"},
		"":                          {"Contact", "Domain names", "Overflow", "`flow_id`", "Changelog"},
	} {
		for _, heading := range headings {
			if got := manual.New(start, "## "+heading).Headings[0].Section; got != topic {
				t.Errorf("%s: got %q, want %q", heading, got, topic)
			}
		}
	}
}

func TestLinks(t *testing.T) {
	m := manual.New(start, `# Title

[a](../b%20c.md#Gr%C3%B6) [web](https://example.com) [mail](mailto:a@example.com) [host](//example.com/a)
![i](<img/a b.png?raw=1> "t") [self](#top)
[root](/x/y\_z.yaml) [out](../../../z) [ref][r] `+"`[code](no.md)`"+`

<p>
  <IMG alt="" src="p.svg"><a href='q.md?a&amp;b'>q</a>
</p>

| [cell](.) | <img src=..\w.png> |
| - | - |

[r]: ref.md
`)
	var got []string
	for _, link := range m.Links {
		got = append(got, fmt.Sprintf("%d %s#%s %t", link.At.Line, link.File, link.Fragment, link.Image))
	}
	want := []string{
		"3 depot/b c.md#Grö false", "4 depot/docs/img/a b.png# true", "4 depot/docs/a.md#top false",
		"5 x/y_z.yaml# false", "5 # false", "5 depot/docs/ref.md# false", "8 depot/docs/p.svg# true", "8 depot/docs/q.md# false",
		"11 depot/docs# false", "11 depot/w.png# true",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPlainText(t *testing.T) {
	for text, want := range map[string]string{
		"Just words.\n": "Just words.",
		"A *b* `c_d` [e](f)\ng &lt; h<br>i parcel_id":    "A b c_d e g < h i parcel_id",
		"# A\n\n- b\n- c\n\n```go\nd()\n```":             "A\nb\nc\nd()",
		"| a | b |\n|-|-|\n| c | d |":                    "a\nb\nc\nd",
		"> [!NOTE]\n> Mind.":                             "Mind.",
		"<div>a<script>b</script><!-- c --><p>d</p>\n\n": "a d",
		"\\&amp; &copy=1; x":                             "&amp; &copy=1; x",
	} {
		if got := manual.PlainText(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, line := range map[string]int{
		"a\n" + strings.Repeat("> - ", manual.MaxNesting) + "b":     2,
		"a\n\n" + strings.Repeat("[a](", manual.MaxMarks+1):         3,
		strings.Repeat("- [*a*](b)\n", manual.MaxMarks):             0,
		strings.Repeat("| **a** | b_c |\n", manual.MaxMarks):        0,
		strings.Repeat("-", 500) + "\n" + strings.Repeat("1 ", 500): 0,
	} {
		found := manual.Check(manual.New(start, text))
		raw := manual.Parse([]byte(text)).FirstChild().Kind() == ast.KindCodeBlock
		if raw != (line > 0) || raw != (len(found) == 1) || raw && found[0].Line != line {
			t.Errorf("%.30q: got %v, shown as written: %t", text, found, raw)
		}
	}
}

// FuzzNew holds that the anchors of a manual are those that its page will have.
func FuzzNew(f *testing.F) {
	f.Add("# T\n\nA\n===\n## [b](c) <img src=d>\n> ## b\n\n[^1]: # e\n\nf[^1]")
	f.Fuzz(func(t *testing.T, text string) {
		manual.PlainText(text)
		m := manual.New(start, text)
		var rendered []string
		_ = ast.Walk(manual.Parse([]byte(m.Body)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if id, ok := n.AttributeString("id"); ok && entering {
				rendered = append(rendered, string(id.([]byte)))
			}
			return ast.WalkContinue, nil
		})
		for _, heading := range m.Headings {
			if !slices.Contains(rendered, heading.Anchor) || heading.Offset >= len(m.Body) {
				t.Errorf("%+v is not among %q", heading, rendered)
			}
		}
		for _, link := range m.Links {
			if strings.HasPrefix(link.File, "../") || strings.HasPrefix(link.File, "/") {
				t.Errorf("%+v leaves the catalog", link)
			}
		}
	})
}

func BenchmarkNew(b *testing.B) {
	text := "# Parcel scanned\n\n" + strings.Repeat("## Edge cases\n\nA parcel may be scanned twice, when `scanId` tells the two apart.\n"+
		"See [the depot](../manual.md) for what to do then.\n\n- Keep the first.\n- Drop the second.\n\n", 5)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		manual.New(start, text)
	}
}

func BenchmarkRepeatedMarks(b *testing.B) {
	for _, mark := range []string{">", "- ", "[", "[a](", "![", "*a ", "*a_ ", "<a ", "`a``", "# a\n", "[^a]", "a|", "<!--", "www.a", "[a]: b\n"} {
		text := strings.Repeat(mark, 100_000/len(mark)) + "a"
		b.Run(mark, func(b *testing.B) {
			for b.Loop() {
				manual.New(start, text)
			}
		})
	}
}
