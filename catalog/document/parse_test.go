package document_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

func TestScalarValues(t *testing.T) {
	tests := []struct{ file, text, want string }{
		{"a.yaml", "v: 1.10\nd: 2027-06-30\nbig: 123456789012345678901234567890", `{"v":1.10,"d":"2027-06-30","big":123456789012345678901234567890}`},
		{"a.yaml", "[yes, No, on, True, FALSE, ~, null, '1', 12:30]", `["yes","No","on",true,false,null,null,"1","12:30"]`},
		{"a.yaml", "[+1, .5, -.5, 5., 007, 089, -0, 0x1F, 0o17, 1e3, 1.e3, 0e0]", `[1,0.5,-0.5,5,7,89,-0,31,15,1e3,1e3,0e0]`},
		{"a.yaml", "[1_000, .inf, .nan, 0b11, 0X1F, -0x1]", `["1_000",".inf",".nan","0b11","0X1F","-0x1"]`},
		{"a.yaml", "[!!str 1, !!int '2', !!int x, !!float '', !!int '-', !!bool maybe, !Ref a]", `["1",2,"x","","-","maybe","a"]`},
		{"a.yaml", "200: a\ntrue: b\n1.10: c", `{"200":"a","true":"b","1.10":"c"}`},
		{"a.yaml", "a: &x {k: 1, l: 2}\nb: {<<: *x, l: 3}\nc: {<<: [{k: 0}, *x]}\nd: {'<<': 1}", `{"a":{"k":1,"l":2},"b":{"k":1,"l":3},"c":{"k":0,"l":2},"d":{"<<":1}}`},
		{"a.yaml", "&k a: 1\nb: *k", `{"a":1,"b":"a"}`},
		{"a.yaml", "%YAML 1.2\n---\na: 1\n...\n", `{"a":1}`},
		{"a.yaml", "---\n# nothing\n---\na: 1", `{"a":1}`},
		{"a.yaml", "{\n\t\"a\": \"\\ud83d\\ude9a \\/\"\n}", `{"a":"🚚 /"}`},
		{"a.yaml", "a: 1\r\nb: |\r\n  x\r\n  y\r\n", `{"a":1,"b":"x\ny\n"}`},
		{"a.json", "\ufeff{\"a\": \"\\ud83d\\ude9a\", \"b\": [1.0, {}, []]}\r\n", `{"a":"🚚","b":[1.0,{},[]]}`},
		{"A.AVSC", `"string"`, `"string"`},
		{"a.proto", "message A {}\r\n", `"message A {}\n"`},
		{"a.yaml", "# nothing\n", ""},
		{"a.json", " \n", ""},
	}
	for _, test := range tests {
		file := document.Parse(test.file, []byte(test.text))
		if got := string(file.Root.JSON()); got != test.want || len(file.Findings) > 0 {
			t.Errorf("%q\n got %s %v\nwant %s", test.text, got, file.Findings, test.want)
		}
	}
}

func TestUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		content, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte("a: Zürich\r\n"))
		if file := document.Parse("a.yaml", content); file.Root.Get("a").Str() != "Zürich" || len(file.Findings) > 0 {
			t.Errorf("got %s %v", file.Root.JSON(), file.Findings)
		}
	}
}

func TestPositions(t *testing.T) {
	for syntax, text := range map[document.Syntax]string{
		document.YAML: "# é\né: 1\nb:\n  - 1\n  - c: 2",
		document.JSON: "{\n\"é\": 1,\n\"b\": [\n 1,\n   {\"c\":\n2}]}",
	} {
		root := document.ParseText(catalog.Position{File: "f", Line: 11}, syntax, []byte(text)).Root
		if got := fmt.Sprint(root.Get("b").Position(), root.Pointer("/b/1/c").Position()); got != "f:13:1 f:15:5" {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func aliasBomb() string {
	text := "a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		text += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	return text
}

func TestSyntaxErrors(t *testing.T) {
	tests := []struct {
		file, text string
		line       int
		says       string
		readable   bool
	}{
		{"a.yaml", "a: 1\nb: 2\na: 3", 3, "already stands on line 1", true},
		{"a.json", "{\"a\": 1,\n\"a\": 3}", 2, "already stands on line 1", true},
		{"a.yaml", "a: 1\nb: Z\xfcrich", 2, "Save the file as UTF-8", true},
		{"a.yaml", "a:\n\tb: 1", 2, "not tabs", false},
		{"a.yaml", "a:\u00a01\nb: 2", 1, "non-breaking space follows", false},
		{"a.yaml", "```yaml\na: 1\n```", 1, "code fence", false},
		{"a.yaml", "a: 1\nb: c: d", 2, "put quotes around", false},
		{"a.yaml", "a: 1\nb: 'open\nc: 2\nd: 3", 2, "not valid YAML", false},
		{"a.yaml", "a: 1\nb: [1, 2\n\nc: 2\nd: 3", 4, "opens on line 2", false},
		{"a.yaml", "a: 1\nb: @acme/depot", 2, "quotes", false},
		{"a.yaml", "a: 1\nb: *.json", 2, "quotes", false},
		{"a.yaml", "a: 1\nb: \x01", 2, "not valid YAML", false},
		{"a.yaml", "a: 1\n<<<<<<< HEAD\nb: 1\n=======\n", 2, "merge conflict", false},
		{"a.yaml", "a: &a\n  b: *a", 2, "within its own anchor", false},
		{"a.yaml", "a: 1\nb: *none", 2, "none", false},
		{"a.yaml", "a: 1\nb: {{ name }}", 2, "key", true},
		{"a.yaml", "a: 1\n<<: text", 2, "merge", true},
		{"a.yaml", aliasBomb(), 18, "aliases expand", false},
		{"a.yaml", strings.Repeat("[", 50_000), 1, "nested deeper", false},
		{"a.json", strings.Repeat("[", 50_000), 1, "nested deeper", false},
		{"a.json", "{\n\"a\": 1,\n}", 2, "Remove the comma", false},
		{"a.json", "{\n// why\n}", 2, "Remove the comment", false},
		{"a.json", "{\n“a”: 1}", 2, "curly quotes", false},
		{"a.json", "{\n\"a\": [1", 2, "ends before", false},
		{"a.json", "{}\n{}", 2, "more text follows", false},
		{"a.json", strings.Repeat(" ", document.MaxFileSize+1), 1, "larger than", false},
	}
	for _, test := range tests {
		file := document.Parse(test.file, []byte(test.text))
		if len(file.Findings) != 1 || file.Findings[0].Line != test.line || (file.Root != nil) != test.readable ||
			!strings.Contains(file.Findings[0].Message+" "+file.Findings[0].Fix, test.says) {
			t.Errorf("%.40q: got %#v, want %q on line %d", test.text, file.Findings, test.says, test.line)
		}
	}
}

func TestMultiDocumentYAML(t *testing.T) {
	file := document.Parse("a.yaml", []byte("a: 1\n---\nb: 2\n---\nc: [\n"))
	if file.Root.Get("a") == nil || file.Next.Root.Get("b").Position().Line != 3 || len(file.Findings)+len(file.Next.Findings) != 1 {
		t.Errorf("got %+v, then %+v", file, file.Next)
	}
}

func TestLargeMappingThroughAlias(t *testing.T) {
	text := "a: &a\n"
	for i := range 100 {
		text += fmt.Sprintf("  k%d: %d\n", i, i)
	}
	root := document.Parse("a.yaml", []byte(text+"b: *a\nc: {<<: *a, k0: own}")).Root
	got := []string{root.Pointer("/b/k99").Str(), root.Pointer("/c/k0").Str(), root.Pointer("/c/k1").Str(), root.Pointer("/b/k100").Str()}
	if diff := cmp.Diff([]string{"99", "own", "1", ""}, got); diff != "" {
		t.Error(diff)
	}
}

func TestJSONReadsAlikeUnderEitherName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.MapOf(rapid.String(), rapid.SliceOf(rapid.String())).Draw(t, "value")
		text, _ := json.MarshalIndent(value, "", "\t")
		for _, name := range []string{"a.json", "a.yaml"} {
			var got map[string][]string
			file := document.Parse(name, text)
			if err := json.Unmarshal([]byte(file.Root.JSON()), &got); err != nil || !cmp.Equal(got, value) {
				t.Fatalf("%s: %s became %s %v", name, text, file.Root.JSON(), file.Findings)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a: &a [1, .5, 0x1F]\nb: {<<: {c: *a}}\n---\n? [k]\n: !!int v", `{"a": [1e3, null, "\u00e9"], "a": {}}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, name := range []string{"a.yaml", "a.json"} {
			for file := document.Parse(name, content); file != nil; file = file.Next {
				for _, finding := range file.Findings {
					if finding.File != name || finding.Line < 1 {
						t.Errorf("a finding has no place: %+v", finding)
					}
				}
				encoded := file.Root.JSON()
				if again := document.Parse("b.json", []byte(encoded)); again.Root.JSON() != encoded {
					t.Errorf("%s reads back as %s %v", encoded, again.Root.JSON(), again.Findings)
				}
			}
		}
	})
}
