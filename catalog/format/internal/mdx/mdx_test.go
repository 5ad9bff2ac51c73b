package mdx_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog/document"
	"eventbook/catalog/format/internal/mdx"
)

func page(loose bool) mdx.Page {
	return mdx.Page{
		PlainMarkdown: loose,
		Matter:        document.Parse("m.yaml", []byte("{id: depot, sends: [a, b], team: {name: Depot *A*}}")).Root,
		HasFile:       func(file string) bool { return file == "tables.sql" },
	}
}

func TestMarkdown(t *testing.T) {
	// A ¬ stands for a backtick.
	tests := []struct{ name, in, want string }{
		{"plain text", "# A\n\n- b\n  - c\n\n1 < 2, <b>x</b> <https://example.com>\n", "# A\n\n- b\n  - c\n\n1 < 2, <b>x</b> <https://example.com>\n"},
		{"modules", "import A from 'a';\nimport {\n B\n} from \"b\"\nexport const c = {\n\n d: 1\n};\n\nimport duties apply\n", "\n\n\n\n\n\n\n\n\nimport duties apply\n"},
		{"expressions", "{frontmatter.team.name} sends {frontmatter.sends.length}{/* } */}{x.map(y => {y})}{'!'}", "Depot \\*A\\* sends 2!\n"},
		{"code", "¬<A/> {b}¬\n\n¬¬¬jsx\nimport A from 'a'\n<A b={c} />\n\n¬¬¬\n<A/>", "¬<A/> {b}¬\n\n¬¬¬jsx\nimport A from 'a'\n<A b={c} />\n\n¬¬¬\n"},
		{"escapes", "\\{a\\} \\<B>", "\\{a\\} \\<B>\n"},
		{"alert", "<Admonition type=\"warning\">\n    Late.\n\n    - Very\n</Admonition>\nNext", "> [!WARNING]\n> Late.\n>\n> - Very\n\nNext\n"},
		{"alert on a line", "<Admonition title=\"Mind\">Late.</Admonition>\n\nNext", "> [!NOTE]\n> **Mind**\n>\n> Late.\n\nNext\n"},
		{"directive", ":::tip\nEarly.\n:::\nNext", "> [!TIP]\n> Early.\n\nNext\n"},
		{"code in a component", "<Tabs>\n  <TabItem title=\"Go\">\n    ¬¬¬go\n    if a {\n      b()\n    }\n    ¬¬¬\n  </TabItem>\n</Tabs>", "\n### Go\n¬¬¬go\nif a {\n  b()\n}\n¬¬¬\n"},
		{"steps", "<Steps title=\"Repair\">\n  <Step title=\"Stop\">Now.</Step>\n  <Step title=\"Go\">\n    Later.\n  </Step>\n</Steps>", "### Repair\n#### 1. Stop\nNow.\n\n#### 2. Go\nLater.\n"},
		{"tiles", "<Tiles>\n <Tile\n  href={¬/docs/services/${frontmatter.id}¬}\n  title=\"A > B\" description='c' />\n <Tile href=\"/visualiser/x\" title=\"Map\"/>\n <Tile href=\"/discover\" title=\"All\"/>\n</Tiles>",
			"\n- [A \\> B](/docs/services/depot): c\n\n\n\n- All\n"},
		{"links", "[[event|scanned@1.0.0]] [[query\\|find]] [[user|ops]] <ResourceLink id=\"a b\" type=\"service\">the *one*</ResourceLink> <ResourceLink id=\"c\" type=\"team\"/>",
			"[scanned](/docs/events/scanned/1.0.0?named) [find](/docs/queries/find?named) ops [the *one*](/docs/services/a%20b) [c](/docs/teams/c?named)\n"},
		{"empty sections", "## A\n\ntext\n\n## B\n\n### C\n\n<NodeGraph />\n\n## Kept\n## D\nend", "## A\n\ntext\n\n\n\n\n\n\n\n## Kept\n## D\nend\n"},
		{"caption", "a\n## System diagram\nWho calls whom.\n<NodeGraph />\n## Schema\nIt is strict.\n<Schema file=\"s.json\"/>", "a\n\n\n\n## Schema\nIt is strict.\n"},
		{"offered file", "<Schema file=\"tables.sql\" />", "[tables.sql](tables.sql)\n"},
		{"unknown component", "a <Badge tone={{b: 1}}>new</Badge> <>c</>", "a new c\n"},
		{"layout", "<div className=\"grid\">\n      **a**\n</div>\n<img src=\"a.png\" style={{width: 1}} />", "\n**a**\n\n<img src=\"a.png\">\n"},
		{"in a list", "- a\n\n  <Note>\n    b\n  </Note>\n- c", "- a\n\n  > [!NOTE]\n  > b\n\n- c\n"},
		{"embed", "<Figma url=\"https://example.com/f\" title=\"Board\" />", "[Board](https://example.com/f)\n"},
		{"unclosed", "a { b <C d=\"e", "a { b <C d=\"e\n"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := mdx.Markdown(strings.ReplaceAll(test.in, "¬", "`"), page(false))
			if diff := cmp.Diff(strings.ReplaceAll(test.want, "¬", "`"), got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLooseMarkdownKeepsWhatIsNotPlainlyMDX(t *testing.T) {
	got := mdx.Markdown("parcels/{id} holds List<Parcel> of {frontmatter.id}<NodeGraph />\n\n    <Code/> {a}\n", page(true))
	if want := "parcels/{id} holds List\\<Parcel\\> of depot\n\n    <Code/> {a}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func repeatedMarkInputs() []string {
	return []string{"{", "<A b=\"", "<A ", "<A>", "<Note>\n", "`", "`` ` ", "<!--", "[[", "{'", "import a\n", "export {\n", ":::a\n", "# a\n<A/>\n", "<a {"}
}

func TestRepeatedMarksGiveOutputInProportion(t *testing.T) {
	for _, mark := range repeatedMarkInputs() {
		text := strings.Repeat(mark, 5000)
		if got := mdx.Markdown(text, page(false)); len(got) > 50*len(text) {
			t.Errorf("%q: %d bytes became %d", mark, len(text), len(got))
		}
	}
}

func BenchmarkRepeatedMarks(b *testing.B) {
	for _, mark := range repeatedMarkInputs() {
		text := strings.Repeat(mark, 200_000/len(mark))
		b.Run(mark, func(b *testing.B) {
			for b.Loop() {
				mdx.Markdown(text, page(true))
			}
		})
	}
}

func FuzzMarkdown(f *testing.F) {
	for _, mark := range repeatedMarkInputs() {
		f.Add(mark+"a\n<Steps><Step title={`${frontmatter.id}`}>b</Step></Steps>\n~~~\nc\n~~~\n[[event|d]]", false)
	}
	f.Fuzz(func(t *testing.T, text string, loose bool) {
		got := mdx.Markdown(text, page(loose))
		if !strings.ContainsAny(text, "<{[:") && !strings.Contains(text, "port") && strings.Join(strings.Fields(got), " ") != strings.Join(strings.Fields(text), " ") {
			t.Errorf("plain Markdown %q became %q", text, got)
		}
	})
}
