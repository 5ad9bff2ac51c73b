package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/source/tree"
)

const archive = `-- loans, 100%.yaml --
asyncapi: 2.6.0
info:
  title: Loans
  version: 1.0.0
  x-contract: {waive: {rule: no-owner, reason: Being handed over.}}
channels:
  loans.returned:
    subscribe:
      message:
        name: "Book\e[2J\n::error::@all"
        x-contract: {meaning: café,	subject: 'loan[]Id'} # ` + "\u202e" + `
        payload: {properties: {id: {type: string}}}
`

func result(t testing.TB) Result {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	snapshot := loadtest.FS(t, files)
	checked, err := new(lint.Checker).Check(t.Context(), snapshot, "2027-01-02")
	if err != nil {
		t.Fatal(err)
	}
	listed, err := tree.FS(files)
	if err != nil {
		t.Fatal(err)
	}
	return Result{Report: checked, Files: listed, Dir: "here", Prefix: "top/here/"}
}

func written(t testing.TB, format Format, r Result) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, format, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextPointsAtTheColumn(t *testing.T) {
	lines := strings.Split(written(t, Text, result(t)), "\n")
	if !strings.HasPrefix(lines[0], "here/loans, 100%.yaml:11:37: error: ") || !strings.HasPrefix(lines[3], "  fix: ") ||
		!strings.HasPrefix(string([]rune(lines[1])[len(lines[2])-1:]), "subject") {
		t.Errorf("got:\n%s", strings.Join(lines[:4], "\n"))
	}
}

func TestLongLineIsCutAroundTheColumn(t *testing.T) {
	line, column := excerpt([]rune(strings.Repeat("é", 5000)+"X"+strings.Repeat("é", 5000)), 5001)
	if runes := []rune(line); runes[column-1] != 'X' || len(runes) > excerptWidth+2 {
		t.Errorf("column %d of %s", column, line)
	}
}

func TestControlCharactersAndWorkflowCommandsAreEscaped(t *testing.T) {
	for _, format := range []Format{Text, Markdown, GitHub} {
		out := written(t, format, result(t))
		steering := func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }
		if strings.ContainsFunc(out, steering) || strings.Contains(out, "\n::error::") {
			t.Errorf("%s: %q", format, out)
		}
	}
}

func TestGitHubEscapesThePath(t *testing.T) {
	const want = "::error file=top/here/loans%2C 100%25.yaml,line=11,col=37,title=unknown-field::subject names"
	if out := written(t, GitHub, result(t)); !strings.HasPrefix(out, want) || strings.Count(out, "\n") != 2 {
		t.Errorf("got:\n%s", out)
	}
}

type sarifResultRead struct {
	RuleID, Level string
	Message       struct{ Text string }
	Locations     []struct {
		PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
	}
}

func sarifResults(t *testing.T, r Result) []sarifResultRead {
	t.Helper()
	var log struct {
		Version string
		Runs    []struct{ Results []sarifResultRead }
	}
	if err := json.Unmarshal([]byte(written(t, SARIF, r)), &log); err != nil || log.Version != "2.1.0" {
		t.Fatalf("got version %q and the error %v", log.Version, err)
	}
	return log.Runs[0].Results
}

func TestSARIFListsFindingsButNoneThatIsWaived(t *testing.T) {
	r := result(t)
	results := sarifResults(t, r)
	if len(r.Waived) == 0 || len(results) != len(r.Findings) {
		t.Errorf("got %d results for %d findings and %d that are waived", len(results), len(r.Findings), len(r.Waived))
	}
	if level := results[0].Level; level != "note" {
		t.Errorf("advice has the level %q", level)
	}
	if uri := results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI; uri != "top/here/loans,%20100%25.yaml" {
		t.Errorf("got the URI %q", uri)
	}
}

func TestSARIFEscapesPlaceholdersAndLinks(t *testing.T) {
	r := result(t)
	r.Findings[0].Message, r.Findings[0].Fix = "The address orders.{0}.{region} has [a](1).", "Write {}."
	if got, want := sarifResults(t, r)[0].Message.Text, `The address orders.{{0}}.{{region}} has \[a\](1). Write {{}}.`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMarkdownIsBoundedAndKeepsErrors(t *testing.T) {
	r := result(t)
	for i := range 5000 {
		r.Findings = slices.Insert(r.Findings, 0, lint.Finding{Finding: catalog.Warningf("no-owner", catalog.Position{File: fmt.Sprint(i)}, "%s", strings.Repeat("long ", 999))})
	}
	if out := written(t, Markdown, r); len(out) > 65536 || !strings.Contains(out, "**unknown-field**") || !strings.Contains(out, "This leaves out 49") {
		t.Errorf("%d bytes, ending in:\n%s", len(out), out[len(out)-1500:])
	}
}

func TestASentenceReadsAsOne(t *testing.T) {
	got := markdownProse("Ask @fines (see #12, or www.example.com): it's a well-known `id: x`.")
	if want := "Ask `@fines` (see `#12`, or `www.example.com`): it's a well-known `id: x`."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNoSentenceHoldsMarkupOrAMention(t *testing.T) {
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
	rapid.Check(t, func(t *rapid.T) {
		source := []byte("at " + markdownProse(rapid.StringMatching("([`a1<>@#*_~!&$%:.\"\\[\\]()|\\\\ \n]|www|``| ){1,24}").Draw(t, "text")))
		paragraph := parser.Parse(text.NewReader(source)).FirstChild()
		for n := paragraph.FirstChild(); n != nil; n = n.NextSibling() {
			plain, isText := n.(*ast.Text)
			if isText && bytes.ContainsAny(plain.Value(source), "@#<`&$%~") || !isText && n.Kind() != ast.KindCodeSpan {
				t.Fatalf("%s holds markup outside of code", source)
			}
		}
	})
}

func TestAnyTextStaysOneCodeSpan(t *testing.T) {
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
	rapid.Check(t, func(t *rapid.T) {
		source := []byte("at " + MarkdownCode(rapid.StringMatching("[`a<>@#*\\[\\]()|\\\\ \n]{1,12}").Draw(t, "text")))
		paragraph := parser.Parse(text.NewReader(source)).FirstChild()
		for n := paragraph.FirstChild(); n != paragraph.LastChild(); n = n.NextSibling() {
			if n.Kind() != ast.KindText {
				t.Fatalf("%s holds %s", source, n.Kind())
			}
		}
		if paragraph.LastChild().Kind() != ast.KindCodeSpan || paragraph.NextSibling() != nil {
			t.Fatalf("%s does not end in its code span", source)
		}
	})
}
