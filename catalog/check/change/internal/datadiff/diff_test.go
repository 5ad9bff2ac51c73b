package datadiff_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
)

func resolveLocally(n *document.Node) *document.Node {
	if pointer, local := strings.CutPrefix(n.Ref().Str(), "#"); local {
		return n.File.Root.Pointer(pointer)
	}
	return nil
}

func differences(old, now *document.Node) string {
	differ := datadiff.New(resolveLocally, resolveLocally)
	differ.Compare(old, now)
	var lines []string
	for _, difference := range differ.Differences() {
		before, after := difference.Values()
		lines = append(lines, fmt.Sprintf("%s: %s > %s", difference.Path(), before, after))
	}
	return strings.Join(lines, "; ")
}

func TestDifferences(t *testing.T) {
	for _, test := range []struct{ name, old, now, want string }{
		{"order and spelling", "{a: 1.0, b: [x, y], c: 'one  two'}", "{c: one two, b: [y, x], a: 1}", ""},
		{"a large number", "{a: 9007199254740992}", "{a: 9007199254740993}", "a: 9007199254740992 > 9007199254740993"},
		{"a quoted number", "{a: 1}", "{a: '1'}", `a: 1 > "1"`},
		{"a list of values", "{a: [x, y]}", "{a: [x]}", `a: ["x","y"] > ["x"]`},
		{"a tuple", "{items: [x, y]}", "{items: [y, x]}", "items[0]: x > y; items[1]: y > x"},
		{"named items", "{a: [{name: x, n: 1}, {name: y}]}", "{a: [{name: y}, {name: x, n: 2}]}", "a[x].n: 1 > 2"},
		{"a renamed key", "{a: {n: 1}}", "{b: {n: 1}}", "a: a > b"},
		{"an extracted definition", "{a: {n: 1}}", "{a: {$ref: '#/$defs/A'}, $defs: {A: {n: 1}}}", ""},
		{"keys beside a reference", "{a: {n: 1, m: 2}}", "{a: {$ref: '#/$defs/A', m: 3}, $defs: {A: {n: 1}}}", "a.m: 2 > 3"},
		{
			"a shared, recursive definition", "{$defs: {A: {n: 1, next: {$ref: '#/$defs/A'}}}, a: {$ref: '#/$defs/A'}}",
			"{$defs: {B: {n: 2, next: {$ref: '#/$defs/B'}}}, a: {$ref: '#/$defs/B'}}", "a.n: 1 > 2",
		},
		{"an unused definition", "{$defs: {A: {n: 1}, B: {m: {$ref: '#/$defs/B'}}}}", "{$defs: {A: {n: 1}}}", `$defs.B: {"m":{"$ref":"#/$defs/B"}} > `},
		{"a circle of references", "{a: {$ref: '#/a'}, b: 1}", "{a: {$ref: '#/a'}, b: 2}", "b: 1 > 2"},
	} {
		if got := differences(document.Parse("old.yaml", []byte(test.old)).Root, document.Parse("new.yaml", []byte(test.now)).Root); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestOutline(t *testing.T) {
	const source = "option a = \"x;y\";\n// One two.\nmessage M {\n  int32 b = 1 [(o) = {k: 1}]; // Three.\n  bool c = 2;\n}\n"
	outline := func(text string) *document.Node {
		return datadiff.Outline(document.Parse("m.proto", []byte(text)).Root)
	}
	for _, test := range []struct{ now, want string }{
		{"/* One\n * two. */ message M{bool c=2;\nint32 b=1[(o)={k:1}]; // Three.\n} option a=\"x;y\";", ""},
		{strings.Replace(source, "x;y", "z", 1), `option a: "x;y" > "z"`},
		{strings.Replace(source, "Three", "Four", 1), "message M.b (comment): Three. > Four."},
		{strings.Replace(source, "bool c", "string c", 1), "message M.c: bool c = 2 > string c = 2"},
	} {
		if got := differences(outline(source), outline(test.now)); got != test.want {
			t.Errorf("%s\ngot %q, want %q", test.now, got, test.want)
		}
	}
}
