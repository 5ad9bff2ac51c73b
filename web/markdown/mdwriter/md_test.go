package mdwriter_test

import (
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"eventbook/web/markdown/mdwriter"
)

func render(t interface{ Fatal(...any) }, doc *mdwriter.Document) string {
	var out strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough)).Convert(doc.Bytes(), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func texts() *rapid.Generator[string] {
	piece := rapid.SampledFrom(strings.Split("a,é,1, ,\n,\n\n,\r,    ,`,```,~~~,*,_,#,# ,[,],(,),<,>,<!--,<pre>,&lt;,|,\\,!,- ,===,---,\",[^1],[^1]: ", ","))
	return rapid.Map(rapid.SliceOf(piece), func(pieces []string) string { return strings.Join(pieces, "") })
}

func TestAnyNameReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := texts().Draw(t, "name")
		want := strings.TrimSpace(strings.NewReplacer("\n", " ", "\r", " ").Replace(name))
		if want == "" {
			return
		}
		for _, c := range [][3]string{{mdwriter.Text(name)}, {mdwriter.Link(name, "/x"), `<a href="/x">`, "</a>"}, {mdwriter.Code(want), "<code>", "</code>"}} {
			var doc mdwriter.Document
			doc.Heading(1, c[0])
			inner := strings.TrimSuffix(strings.TrimPrefix(render(t, &doc), "<h1>"+c[1]), c[2]+"</h1>\n")
			if strings.Contains(inner, "<") || html.UnescapeString(inner) != want {
				t.Fatalf("%q reads %q", c[0], inner)
			}
		}
	})
}

func TestProseStaysInItsPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := texts().Draw(t, "text")
		var doc mdwriter.Document
		doc.Heading(2, "First")
		doc.Prose(text)
		doc.Heading(2, "Second")
		doc.Item(0, "term", text)
		doc.Block("", text)
		doc.Heading(2, "Last")
		if got := render(t, &doc); !strings.Contains(got, "\n<h2>Second</h2>\n") || !strings.HasSuffix(got, "</code></pre>\n<h2>Last</h2>\n") {
			t.Fatalf("%s\nreads\n%s", doc.Bytes(), got)
		}
	})
}

func TestHeadingsMoveBelowTheirSection(t *testing.T) {
	var doc mdwriter.Document
	doc.Heading(2, "Manual")
	doc.Prose("One\r\n===\r\n\r\n## Two ##\r\n\r\n```\r\n# code\r\n```\r\n\r\n###### Six")
	if got, want := string(doc.Bytes()), "## Manual\n\n### One\n\n#### Two\n\n```\n# code\n```\n\n###### Six\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
