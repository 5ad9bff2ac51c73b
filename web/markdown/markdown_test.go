package markdown_test

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/a-h/templ"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/web/markdown"
)

type usedFiles []string

func (f usedFiles) Exists(path string) bool   { return f.Used(path) }
func (f usedFiles) Used(path string) bool     { return slices.Contains(f, path) }
func (usedFiles) Read(string) ([]byte, error) { return nil, fs.ErrNotExist }

func newRenderer() *markdown.Renderer {
	event := &catalog.Event{ID: "yard/gate-opened", Message: &catalog.Message{Name: "GateOpened"}}
	service := &catalog.Service{ID: "yard", Manual: &catalog.Manual{Headings: []catalog.Heading{{Anchor: "edge-cases"}}}}
	return &markdown.Renderer{Base: "/portal", Snapshot: &catalog.Snapshot{
		Events:       []*catalog.Event{event},
		Services:     []*catalog.Service{service},
		EventsByName: map[string][]*catalog.Event{"gate-opened": {event}},
		Pages:        map[string]string{"yard/manual.md": service.Path(), "yard/GateOpened.md": event.Path(), "docs/services/yard": service.Path()},
		Titles:       map[string]string{"docs/services/yard": "*The* <Yard>"},
		Files:        usedFiles{"docs/site plan.png", "yard/gate.avsc"},
	}}
}

func text(c templ.Component) string {
	var out strings.Builder
	_ = c.Render(context.Background(), &out)
	return strings.TrimSpace(out.String())
}

func TestInline(t *testing.T) {
	for source, want := range map[string]string{
		`The gate's number.`:                     `The gate&#39;s number.`,
		"One of `a` or **b**":                    `One of <code>a</code> or <strong>b</strong>`,
		`yard.<region>.<id>.<title>.opened`:      `yard.&lt;region&gt;.&lt;id&gt;.&lt;title&gt;.opened`,
		`List<String>`:                           `List&lt;String&gt;`,
		`[a](../yard/GateOpened.md)`:             `<a href="/portal/events/yard/gate-opened">a</a>`,
		`[a](../yard/manual.md#Edge-cases)`:      `<a href="/portal/services/yard#manual-edge-cases">a</a>`,
		`[a](../yard/#gone)`:                     `<a href="/portal/services/yard">a</a>`,
		`[a](/yard/gate.avsc)`:                   `<a href="/portal/files/yard/gate.avsc">a</a>`,
		`[a](/events/yard/gate-opened)`:          `<a href="/portal/events/yard/gate-opened">a</a>`,
		`[a](/docs/events/GateOpened/1.0.0)`:     `<a href="/portal/events/yard/gate-opened">a</a>`,
		`[yard](/docs/services/yard?named)`:      `<a href="/portal/services/yard">*The* &lt;Yard&gt;</a>`,
		`[*a*](gone.md) [b](#gone) [c](../../x)`: `<em>a</em> b c`,
		`[a](javascript:alert(1))`:               `a`,
		`[a](https://example.com/?a=1&b=2)`:      `<a href="https://example.com/?a=1&amp;b=2">a</a>`,
		`![plan](site%20plan.png)`:               `<img src="/portal/files/docs/site%20plan.png" alt="plan" loading="lazy">`,
		`![plan](https://example.com/p.png)`:     `<a href="https://example.com/p.png">plan (image)</a>`,
		`[![ok](//example.com/b.svg)](/events)`:  `<a href="/portal/events">ok</a>`,
		`![plan](gone.png)`:                      `plan`,
		`x <img src="//example.com/p" alt="p">`:  `x <a href="//example.com/p">p (image)</a>`,
		`x <a href="../yard">a</a>`:              `x <a href="/portal/services/yard">a</a>`,
		`x <b id="main" class="nav" onclick=y>`:  `x <b></b>`,
		`x </div></main>`:                        `x &lt;/main&gt;`,
		`<script>alert(1)</script>`:              ``,
	} {
		if got := text(newRenderer().Inline(source, "docs/guide.md")); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestManual(t *testing.T) {
	r := newRenderer()
	body := "## Repairs\n\n[up](#repairs) [spot](#spot) <a name=\"spot\"></a>\n\n> [!WARNING]\n> Mind the gate.\n\n" +
		"| a |\n| -: |\n| 1 |\n\n- [x] done[^1]\n\n[^1]: Twice.\n\n<details><summary>More</summary>\n\n*inside*\n\n</details>\n\n" +
		"```yml\nkey: 1\n```\n\n```mermaid\ngraph LR; a-->b\n```\n"
	page := text(r.Manual(&catalog.Manual{Body: body, Headings: []catalog.Heading{{Anchor: "repairs"}}}, 1))
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	for selector, want := range map[string]string{
		`h3#manual-repairs`:            "Repairs",
		`p a[href="#manual-repairs"]`:  "up",
		`a[href="#manual-spot"]`:       "spot",
		`#manual-spot`:                 "",
		`.alert-warning p:last-child`:  "Mind the gate.",
		`.prose-table td[align=right]`: "1",
		`li [aria-label=done]`:         "☑",
		`a[href="#text1-fn:1"]`:        "1",
		`details em`:                   "inside",
		`pre.code .tok-name`:           "key",
		`pre.mermaid`:                  "graph LR; a-->b\n",
	} {
		if found := doc.Find(selector); found.Length() != 1 || found.Text() != want {
			t.Errorf("%s: want %q in\n%s", selector, want, page)
		}
	}
	if !r.HasDiagram() || newRenderer().HasDiagram() {
		t.Error("HasDiagram does not follow what was rendered")
	}
}

func TestJSONKeepsDigits(t *testing.T) {
	want := `<pre class="code" tabindex="0"><code>{
  <span class="tok-name">&#34;n&#34;</span>: <span class="tok-number">9007199254740993.10</span>,
  <span class="tok-name">&#34;s&#34;</span>: <span class="tok-string">&#34;&lt;b&gt;&#34;</span>
}</code></pre>`
	if got := text(markdown.JSON(`{"n":9007199254740993.10,"s":"<b>"}`)); got != want {
		t.Errorf("got %s", got)
	}
}

func pieces(from ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(from), 0, 14), func(p []string) string { return strings.Join(p, "") })
}

func TestHighlightingKeepsTheText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := pieces("{", "}", "[", "]", `"a"`, `"<"`, ":", ",", "1", " ", "\n", "null", "#").Draw(t, "code")
		language := rapid.SampledFrom([]string{"json", "yaml", "go", "unheard-of"}).Draw(t, "language")
		doc, _ := goquery.NewDocumentFromReader(strings.NewReader(text(markdown.Code(language, code))))
		if got := doc.Find("code").Text(); got != strings.TrimRight(code, "\n") {
			t.Fatalf("got %q", got)
		}
	})
}

func TestNothingRunsOrLoads(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := pieces("<", ">", "<script>", "</script>", "<svg ", "<img ", "<a ", "<div ", "<style>", "<!--", "-->", `"`, "`", "\n", "\n\n",
			" onload=x ", " style=x ", " id=main ", " src=//example.com/x ", " href=javascript:x ", "[a](", "![a](", "javascript:x", ")", "# ").Draw(t, "source")
		page := text(newRenderer().Manual(&catalog.Manual{Body: source}, 0))
		doc, _ := goquery.NewDocumentFromReader(strings.NewReader(page))
		if doc.Find(`script, style, svg, img, #main, [onload], [style], [href^=javascript]`).Length() > 0 {
			t.Fatal(page)
		}
	})
}

func BenchmarkJSON(b *testing.B) {
	value := catalog.JSON(`[` + strings.Repeat(`{"gate":"north","count":12},`, 20) + `null]`)
	for b.Loop() {
		markdown.JSON(value)
	}
}
