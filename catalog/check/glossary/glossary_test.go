package glossary_test

import (
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/glossary"
)

func TestTypesCompareAcrossFormats(t *testing.T) {
	text, whole := &catalog.Type{Kind: catalog.KindString}, &catalog.Type{Kind: catalog.KindInteger}
	millis := &catalog.Type{Kind: catalog.KindInteger, Native: "long", Format: "timestamp-millis"}
	list := func(of *catalog.Type) *catalog.Type { return &catalog.Type{Kind: catalog.KindArray, Elem: of} }
	endless := list(nil)
	endless.Elem = endless
	for name, c := range map[string]struct {
		a, b     *catalog.Type
		disputed bool
	}{
		"widths":             {whole, &catalog.Type{Kind: catalog.KindInteger, Native: "sint64", Nullable: true}, false},
		"times":              {millis, &catalog.Type{Kind: catalog.KindString, Format: "date-time"}, false},
		"unstated":           {text, &catalog.Type{}, false},
		"unstated items":     {list(text), list(nil), false},
		"text and number":    {text, whole, true},
		"whole and fraction": {whole, &catalog.Type{Kind: catalog.KindNumber}, true},
		"items":              {list(text), list(whole), true},
		"recursive":          {endless, text, true},
	} {
		term := glossary.Term{Types: []*glossary.FieldType{{Name: glossary.TypeName(c.a)}, {Name: glossary.TypeName(c.b)}}}
		if term.TypesDisagree() != c.disputed {
			t.Errorf("%s: %s against %s: disputed is %t", name, term.Types[0].Name, term.Types[1].Name, term.TypesDisagree())
		}
	}
}
