package textformat_test

import (
	"testing"

	"eventbook/catalog/schema/internal/textformat"
)

func TestFormats(t *testing.T) {
	for name, test := range map[string]struct {
		accepts        func(string) bool
		valid, invalid []string
	}{
		"uri": {
			textformat.IsURI,
			[]string{"https://u:p@depot.example:8443/a%20b?q=/?#f", "urn:isbn:1", "ldap://[2001:db8::7]/c", "http://[v1.fe]", "file:///tmp", "http://%41.example"},
			[]string{"", "/scans", "//depot.example", "https://depot.example/a b", "https://depot.example/ø", "http://a@b@c/", "http://[::g]", "http://depot:port", "a:%4"},
		},
		"uri-reference": {textformat.IsURIReference, []string{"", "../a", "#f", "//depot.example/a", "./a:b"}, []string{`a\b`, "1a:b", "/[::1]"}},
		"iri":           {textformat.IsIRI, []string{"https://dépôt.example/ø?å#ß"}, []string{"/ø", "https://depot.example/a b"}},
		"uri-template": {
			textformat.IsURITemplate,
			[]string{"", "https://depot.example/scans{/id}{?from,to}", "{+base}/{a.b:12}{#list*}"},
			[]string{"{}", "{a", "a}", "{a,}", "{a:0}", "a b"},
		},
		"email": {
			textformat.IsEmail,
			[]string{"a.b+c@depot.example", `"a\"b c"@depot.example`, "a@[IPv6:::1]", "a@[192.0.2.1]"},
			[]string{"@depot.example", "a..b@depot.example", "a@", "a@-depot.example", "a@[192.0.2.300]"},
		},
	} {
		for _, text := range test.valid {
			if !test.accepts(text) {
				t.Errorf("%s refuses %q", name, text)
			}
		}
		for _, text := range test.invalid {
			if test.accepts(text) {
				t.Errorf("%s accepts %q", name, text)
			}
		}
	}
}
