package load

import (
	"regexp"
	"strings"

	"eventbook/catalog/document"
)

// declaringKey matches a key that gives a schema its URL or an Avro type its name, with the value.
var declaringKey = regexp.MustCompile(`(?:^|[\s{,"'])(\$id|id|name|namespace)["']?\s*:\s*["']?([^\s"',}#]+)`)

// maxUnparsedNamespaces bounds the namespaces that each name of an unparsed file is tried in.
const maxUnparsedNamespaces = 8

// symbolsInUnparsed returns what a file with a syntax error seems to declare,
// going by its text. A reference to one of those then leads to that error, and is
// not reported as broken in a file which has nothing wrong with it.
func (s *fileCache) symbolsInUnparsed(name string) (symbols []document.Symbol) {
	content, _, err := s.tree.Read(name)
	if err != nil {
		return nil
	}
	text, _ := document.Decode(name, content)
	var names []string
	prefixes := map[string]bool{"": true}
	for _, match := range declaringKey.FindAllSubmatch(text, -1) {
		switch key, value := string(match[1]), string(match[2]); {
		case key == "name":
			names = append(names, value)
		case key != "namespace":
			symbols = append(symbols, document.Symbol{Kind: document.URL, Name: value})
		case len(prefixes) <= maxUnparsedNamespaces:
			prefixes[strings.TrimSuffix(value, ".")+"."] = true
		}
	}
	for prefix := range prefixes {
		for _, name := range names {
			symbols = append(symbols, document.Symbol{Kind: document.AvroName, Name: prefix + name})
		}
	}
	return symbols
}
