package document_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

const tidesIDL = `/** Tides of the harbour. */
@namespace("harbour.tides")
protocol Tides {
  import idl "gauge.avdl"; // A comment.
  enum Trend { RISING, /** Ebb. */ FALLING } = RISING;
  fixed Hash(0x10);
  /**
   * The gauge passed its mark.
   *
   *   - It may fall again.
   */
  @aliases(["Flooded"]) record HighWater {
    /** Which gauge. */ @logicalType("uuid") string @order("ignore") gaugeId;
    timestamp_ms at;
    decimal(9, 2)? level = null;
    string? note = "it\'s \101";
    union { null, array<map<Gauge>> } ` + "`record`" + `;
    long low = -1L, /** The other. */ high = 010;
    float share = .5f;
  }
  void reset(string gaugeId = "all") oneway;
}
`

func TestAvroIDLIsReadAsItsProtocol(t *testing.T) {
	file := document.Parse("tides.avdl", []byte(tidesIDL))
	if len(file.Findings) > 0 {
		t.Fatalf("findings: %v", file.Findings)
	}
	for pointer, want := range map[string]string{
		"/protocol":         `"Tides"`,
		"/doc":              `"Tides of the harbour."`,
		"/namespace":        `"harbour.tides"`,
		"/imports":          `["gauge.avdl"]`,
		"/types/0":          `{"type":"enum","name":"Trend","symbols":["RISING","FALLING"],"default":"RISING"}`,
		"/types/1":          `{"type":"fixed","name":"Hash","size":16}`,
		"/types/2/doc":      `"The gauge passed its mark.\n\n  - It may fall again."`,
		"/types/2/aliases":  `["Flooded"]`,
		"/types/2/fields/0": `{"name":"gaugeId","type":{"type":"string","logicalType":"uuid"},"doc":"Which gauge.","order":"ignore"}`,
		"/types/2/fields/1": `{"name":"at","type":{"type":"long","logicalType":"timestamp-millis"}}`,
		"/types/2/fields/2": `{"name":"level","type":["null",{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}],"default":null}`,
		"/types/2/fields/3": `{"name":"note","type":["string","null"],"default":"it's A"}`,
		"/types/2/fields/4": `{"name":"record","type":["null",{"type":"array","items":{"type":"map","values":"Gauge"}}]}`,
		"/types/2/fields/5": `{"name":"low","type":"long","default":-1}`,
		"/types/2/fields/6": `{"name":"high","type":"long","doc":"The other.","default":8}`,
		"/types/2/fields/7": `{"name":"share","type":"float","default":0.5}`,
		"/messages/reset":   `{"request":[{"name":"gaugeId","type":"string","default":"all"}],"response":"null","one-way":true}`,
	} {
		if got := string(file.Root.Pointer(pointer).JSON()); got != want {
			t.Errorf("%s is %s, want %s", pointer, got, want)
		}
	}
	if line := file.Root.Pointer("/types/2/fields/1").Line; line != 14 {
		t.Errorf("the field at stands on line %d, want 14", line)
	}
}

func TestAvroIDLSchemaSyntax(t *testing.T) {
	file := document.Parse("a.avdl", []byte("\uFEFFnamespace harbour;\r\nschema array<Tide>;\r\nrecord Tide {}\r\n"))
	want := `{"namespace":"harbour","schema":{"type":"array","items":"Tide"},"types":[{"type":"record","name":"Tide","fields":[]}]}`
	if got := string(file.Root.JSON()); got != want {
		t.Errorf("got %s with findings %v, want %s", got, file.Findings, want)
	}
}

func TestAvroIDLFaultsNameTheirLine(t *testing.T) {
	for _, test := range []struct {
		text string
		line int
		want string
	}{
		{"record A {\n string a\n}", 3, `";" should stand here, and not "}"`},
		{"protocol P {\n record A {}", 2, `the file ends where "}" should follow`},
		{"record A {\n /** open\n string a; }", 2, "a comment is never closed"},
		{"record A {\n string a = \"open;\n}", 2, "a string is never closed"},
		{"record A {\n int a = many; }", 2, "a value should stand here"},
		{"protocol P {}\nrecord A {}", 2, "the end of the file should stand here"},
		{"record A { " + strings.Repeat("array<", 100_000), 1, "nested deeper than the limit"},
	} {
		file := document.Parse("a.avdl", []byte(test.text))
		if file.Root != nil || len(file.Findings) != 1 {
			t.Errorf("%.40q: got a root or not one finding: %v", test.text, file.Findings)
		} else if got := file.Findings[0]; got.Line != test.line || !strings.Contains(got.Message, test.want) {
			t.Errorf("%.40q: got %q on line %d, want %q on line %d", test.text, got.Message, got.Line, test.want, test.line)
		}
	}
}

func TestXMLIsReadAsData(t *testing.T) {
	const text = `<?xml version="1.0" encoding="UTF-16"?>
<Flow xmlns="urn:example">
  <label> Tea &amp; cake </label>
  <step><name>pour</name></step>
  <note/>
  <step><name>serve</name></step>
</Flow>`
	file := document.Parse("a.flow-meta.xml", []byte(text))
	want := `{"Flow":{"label":"Tea & cake","step":[{"name":"pour"},{"name":"serve"}],"note":""}}`
	if got := string(file.Root.JSON()); got != want {
		t.Errorf("got %s with findings %v, want %s", got, file.Findings, want)
	}
	if line := file.Root.Pointer("/Flow/step/1").Line; line != 6 {
		t.Errorf("the second step stands on line %d, want 6", line)
	}
	broken := document.Parse("a.flow-meta.xml", []byte("<Flow>\n<label>\n</Flow>"))
	if broken.Root != nil || len(broken.Findings) != 1 || broken.Findings[0].Line != 3 {
		t.Errorf("an unclosed element gives %v, want one finding on line 3", broken.Findings)
	}
}

func FuzzAvroIDLAndXML(f *testing.F) {
	f.Add(tidesIDL)
	f.Add("<a><b>1</b><b><c/></b></a>")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.avdl", "a-meta.xml"} {
			file := document.Parse(name, []byte(text))
			for _, finding := range file.Findings {
				if finding.Line < 1 || finding.Severity != catalog.Error {
					t.Errorf("%s: %+v has no line, or is no error", name, finding)
				}
			}
			if before, after := file.Root.JSON(), document.Pack(file).File().Root.JSON(); before != after {
				t.Errorf("%s: packing turns %s into %s", name, before, after)
			}
		}
	})
}
