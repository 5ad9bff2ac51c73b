package document_test

import (
	"encoding/json"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/documenttest"
)

const repository = `
-- shared/Types.yaml --
a/b: {c~d: escaped}
list: [first, second]
with space: spaced
onward: {$ref: '#/list'}
loop: {$ref: '#/loop'}
-- shared/my types.json --
{"a": "named with a space"}
-- shared/id.json --
{"$id": "https://example.com/s/id.json", "title": "by id",
 "$defs": {"a": {"$anchor": "here", "title": "by anchor"},
  "b": {"$id": "inner.json", "title": "inner", "$defs": {"c": {"title": "inner c"}}, "to": {"$ref": "#/$defs/c"}},
  "d": {"$ref": "old"}}}
-- elsewhere/old.json --
{"$schema": "http://json-schema.org/draft-04/schema#", "id": "https://example.com/s/old#", "title": "draft 4"}
-- shared/empty.yaml --
-- shared/broken.yaml --
a: [
-- shared/text.md --
Prose.
`

func follow(reference string) (*document.Node, catalog.Findings) {
	quoted, _ := json.Marshal(reference)
	files := documenttest.Parse(repository + "-- api/a.json --\n{\"own\": \"local\",\n\"use\": {\"$ref\": " + string(quoted) + "}}")
	var findings catalog.Findings
	return document.Follow(files, files.Open("api/a.json").Root.Get("use"), &findings), findings
}

func TestFollow(t *testing.T) {
	for reference, want := range map[string]string{
		"classpath:Types.yaml#/list/0":           "first",
		"resource:/shared/Types.yaml#/list/1":    "second",
		"#/own":                                  "local",
		"./a.json#/own":                          "local",
		"../shared/Types.yaml#/a~1b/c~0d":        "escaped",
		"../shared/Types.yaml#/with%20space":     "spaced",
		"../shared/Types.yaml#/onward/1":         "second",
		`..\shared\types.YAML#/list/0`:           "first",
		"/shared/Types.yaml#list/0":              "first",
		"../shared/my%20types.json#/a":           "named with a space",
		"../shared/text.md":                      "Prose.\n",
		"https://example.com/s/id.json#":         "by id",
		"https://example.com/s/id.json#here":     "by anchor",
		"https://example.com/s/inner.json":       "inner",
		"../shared/id.json#/$defs/b/to":          "inner c",
		"https://example.com/s/id.json#/$defs/d": "draft 4",
	} {
		n, findings := follow(reference)
		if got := n.Str() + n.Get("title").Str(); got != want || len(findings) > 0 {
			t.Errorf("%s: got %q %v, want %q", reference, got, findings, want)
		}
	}
}

func TestFollowReportsOneCause(t *testing.T) {
	for reference, want := range map[string]string{
		"#/owm":                        `Did you mean "own"?`,
		"#/use":                        "circle",
		"#/use/more":                   "circle",
		"../shared/Types.yaml#/loop/a": "circle",
		"../shared/Types.yaml#/list/2": `there is no "2"`,
		"none.yaml":                    "api/none.yaml does not exist",
		"../../outside.yaml":           "leads out of",
		"../shared/empty.yaml":         "empty file",
		"../shared/broken.yaml#/a":     "not valid YAML",
		"https://example.org/a/b.json": `refs: {"https://example.org/a/"`,
	} {
		n, findings := follow(reference)
		if n != nil || len(findings) != 1 || !strings.Contains(findings[0].Message+findings[0].Fix, want) {
			t.Errorf("%s: got %s %#v, want %q", reference, n.JSON(), findings, want)
		}
	}
}

func FuzzFollow(f *testing.F) {
	f.Add("a: {$ref: '#/b/0'}\nb: [{$id: 'x:y', $anchor: z, $ref: '../shared/id.json#here'}]\nc: {$ref: '#/c/d'}")
	f.Fuzz(func(t *testing.T, text string) {
		files := documenttest.Parse(repository + "-- api/a.yaml --\n" + text)
		var visit func(*document.Node)
		visit = func(n *document.Node) {
			var findings catalog.Findings
			if end := document.Follow(files, n, &findings); end == nil && len(findings) == 0 || end.Ref() != nil {
				t.Errorf("%s led to %s with findings %v", n.JSON(), end.JSON(), findings)
			}
			for i := range n.Items {
				visit(&n.Items[i])
			}
		}
		if root := files.Open("api/a.yaml").Root; root != nil {
			visit(root)
		}
	})
}

func TestAMissingJSONFileIsReadFromItsYAMLSource(t *testing.T) {
	n, findings := follow("../shared/Types.json#/list/0")
	if n.Str() != "first" || len(findings) != 1 || findings[0].Severity != catalog.Warning {
		t.Errorf("got %q with %v", n.Str(), findings)
	}
}

func TestAURLOnABranchLeadsToTheFileWithItsPath(t *testing.T) {
	const raw = "https://raw.githubusercontent.com/port/yard/"
	for reference, want := range map[string]string{
		raw + "main/shared/Types.yaml#/list/0":                                "first",
		raw + "refs/heads/fix/gate/shared/Types.yaml#/list/0":                 "first",
		"https://gitlab.com/port/a/yard/-/raw/main/shared/Types.yaml#/list/1": "second",
		// A release or a commit may have other content.
		raw + "v1.2.0/shared/Types.yaml#/list/0":  "",
		raw + "4f2a9c1/shared/Types.yaml#/list/0": "",
		// These are namesakes in another repository.
		raw + "main/other/Types.yaml#/list/0":  "",
		raw + "main/shared/Types.yaml#/gate/0": "",
		raw + "main/api/a.json#/own":           "",
	} {
		n, findings := follow(reference)
		if n.Str() != want || len(findings) != 1 || (findings[0].Rule == catalog.RuleRemote) != (want == "") {
			t.Errorf("%s: got %q with %v, want %q", reference, n.Str(), findings, want)
		}
	}
}

func TestAFileIsReachedByItsURLAfterAReferenceThatMissesIt(t *testing.T) {
	const url = "https://raw.githubusercontent.com/port/yard/main/types.yaml"
	files := documenttest.Parse("-- api.yaml --\n[{$ref: '" + url + "#/list/gone'}, {$ref: '" + url + "#/list/0'}]\n-- types.yaml --\nlist: [first]\n")
	if got := document.FilesReached(files, files.Open("api.yaml")); len(got) != 1 || got[0] != "types.yaml" {
		t.Errorf("the files reached are %q", got)
	}
}
