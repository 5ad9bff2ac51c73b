package manual_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/format/manual"
)

func read(name, text string) *catalog.Markdown {
	files := documenttest.Parse("-- loop.yaml --\n- {steps: {$ref: '#'}}\n-- " + name + " --\n" + text)
	return manual.Read(files, files.Open(name))
}

func TestFrontMatter(t *testing.T) {
	matter := "Event: depot/scanned\nowner: far\nversion: 1.10\nx-contract: {owner: near}\nsidebar_position: 2\ndate: today\ntags: [a]\n" +
		"authors: [ops]\nowners: [ops]\nfields:\n  lines[].sku: {personalData: true}\n"
	for _, text := range []string{
		"---\n" + matter + "---\n# Scanned\nText",
		"\ufeff" + strings.ReplaceAll("--- \n"+matter+"...\n# Scanned\nText", "\n", "\r\n"),
		"\n\n---\n" + matter + "---\t\n\n# Scanned\nText",
	} {
		m := read("a.md", text)
		got := fmt.Sprint(m.Event.Get(), m.Contract.Owner.Get().Team, m.Contract.Version.Get(), m.Fields["lines[].sku"].PersonalData.Get(),
			m.Manual.Title, m.Manual.Body, m.Findings, m.ContractFindings)
		if want := "depot/scannednear1.10trueScannedText\n[] []"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatIsNoFrontMatter(t *testing.T) {
	for text, body := range map[string]string{
		"---\nA rule, then words.\n\n---\nMore\n": "---\nA rule, then words.\n\n---\nMore\n",
		"---\nOnly a rule.\n":                     "---\nOnly a rule.\n",
		"---\n---\nText\n":                        "Text\n",
		"---\n# nothing yet\n---\nText\n":         "Text\n",
		"+++\ntitle = 'TOML'\n+++\nText\n":        "Text\n",
	} {
		if m := read("a.md", text); m.Manual.Body != body || len(m.Findings) > 0 {
			t.Errorf("%q: got %q and %v", text, m.Manual.Body, m.Findings)
		}
	}
}

func TestFindings(t *testing.T) {
	tests := []struct {
		matter, says string
		ofContract   bool
	}{
		{"status: accepted\n---", "must be one of", true},
		{"onwer: depot\n---", "Did you mean owner?", true},
		{"fields: [a]\n---", "fields must be a mapping", true},
		{"x-contract: {colour: red}\n---", "not known here", true},
		{"evnet: a\n---", "Did you mean event?", false},
		{"title: a: b\n---", "not valid YAML", false},
		{"flow: checkout\n---", "flow must be a list", false},
		{"flow: [{evnt: a}, b]\n---", "Did you mean event?", false},
		{"flow: [{step: a, id: start}, {goto: starr}]\n---", "no step of this flow has that id", false},
		{"flow: [{step: a, id: x}, {step: b, id: x}]\n---", "already has the id", false},
		{"flow: {$ref: loop.yaml}\n---", "limit", false},
		{"flow: [a" + strings.Repeat(", {branches: [{when: b}, {when: c}]}", 60) + ", d]\n---", "limit", false},
	}
	for _, test := range tests {
		m := read("a.md", "---\nid: a\n"+test.matter)
		found := slices.Concat(m.Findings, m.ContractFindings)
		if len(found) != 1 || found[0].Line != 3 || !strings.Contains(found[0].Message, test.says) || (m.Findings == nil) != test.ofContract {
			t.Errorf("%.60s: got %#v and %#v", test.matter, m.Findings, m.ContractFindings)
		}
	}
	if m := read("a.md", "---\nevent: a\n\nText"); len(m.Findings) != 1 || !strings.Contains(m.Findings[0].Message, "never closed") {
		t.Errorf("got %#v", m.Findings)
	}
}

func TestMDX(t *testing.T) {
	m := read("a.mdx", "---\ntitle: T\n---\nimport A from 'a'\n\n<A>{frontmatter.title} [b](b.md)</A>")
	if m.Manual.Body != "T [b](b.md)\n" || m.Manual.Links[0].At.Line != 6 {
		t.Errorf("got %+v", m.Manual)
	}
}

func TestFlow(t *testing.T) {
	m := read("a.md", `---
description: Over the border.
owner: customs
flow:
  - booking/booked
  - {event: scanned, note: At the gate., id: scan}
  - {step: Inspection, service: customs}
  - branches:
      - {when: cleared, steps: [cleared]}
      - {when: exempt}
      - {when: unreadable, goto: scan}
      - {when: lost, end: true}
      - when: held
        branches:
          - {when: paid, event: released}
          - {when: seized, steps: [seized], end: true}
  - delivered
---
# Import a parcel`)
	got := []string{fmt.Sprint(m.Flow.ID, "|", m.Flow.Title, "|", m.Flow.Summary, "|", m.Flow.Owner.Get().Team, m.Findings)}
	for _, step := range m.Flow.Steps {
		got = append(got, fmt.Sprintf("%d %s|%s|%s|%s %v", step.At.Line, step.Event, step.Title, step.Service, step.Note, step.Next))
	}
	want := []string{
		"import-a-parcel|Import a parcel|Over the border.|customs[]",
		"5 booking/booked||| [{1 }]",
		"6 scanned|||At the gate. [{2 }]",
		"7 |Inspection|customs| [{3 cleared} {4 lost} {5 held, paid} {6 held, seized} {7 exempt} {1 unreadable}]",
		"9 cleared||| [{7 }]", "12 |End|| []", "15 released||| [{7 }]", "16 seized||| []", "17 delivered||| []",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("---\nevent: a\nfields: {b: {values: {c: d}}}\nflow: [e, {id: f, step: g, branches: [{when: h, goto: f}, [i]]}]\n---\n# J\n<K>l</K>")
	f.Fuzz(func(t *testing.T, text string) {
		m := read("a.mdx", text)
		if m.Flow == nil {
			return
		}
		for _, step := range m.Flow.Steps {
			if step.Event+step.Title == "" || slices.ContainsFunc(step.Next, func(b catalog.Branch) bool { return b.To >= len(m.Flow.Steps) }) {
				t.Errorf("the step %+v cannot be drawn", step)
			}
		}
	})
}
