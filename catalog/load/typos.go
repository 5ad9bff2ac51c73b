package load

import (
	"bytes"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
)

// spelling lists the words on which facts depend at one place of a file. Formats allow
// words of the author's own there, so a typo is no error, and shows only against the last good state.
type spelling struct {
	// path leads from the root, and * stands for any member.
	path []string
	// keys are those of the mapping at the path, and values those of the text there.
	keys, values []string
}

func keysAt(path, keys string) spelling {
	return spelling{path: strings.Fields(path), keys: strings.Fields(keys)}
}

func valuesAt(path, values string) spelling {
	return spelling{path: strings.Fields(path), values: strings.Fields(values)}
}

// rootKeys are those without which a stand-alone message or an entity of Backstage is not recognised.
var rootKeys = []string{"payload", "apiVersion"}

var spellings = []spelling{
	{keys: rootKeys},
	// AsyncAPI.
	keysAt("", "channels operations"),
	keysAt("channels *", "publish subscribe address messages"),
	keysAt("channels * * message", "payload headers"),
	keysAt("channels * messages *", "payload headers"),
	keysAt("components messages *", "payload headers"),
	// OpenAPI.
	keysAt("webhooks *", "post"),
	keysAt("webhooks * *", "requestBody"),
	keysAt("webhooks * * requestBody", "content"),
	keysAt("webhooks * * requestBody content *", "schema"),
	// Backstage.
	keysAt("", "kind metadata spec"),
	keysAt("metadata", "name"),
	keysAt("spec", "definition owner system lifecycle providesApis consumesApis"),
	keysAt("spec definition", "$text $yaml $json"),
	valuesAt("apiVersion", "backstage.io/v1alpha1 backstage.io/v1beta1"),
	valuesAt("kind", "Component Group"),
	valuesAt("spec lifecycle", "deprecated experimental"),
	// Salesforce.
	valuesAt("CustomObject eventType", "HighVolume StandardVolume"),
	valuesAt("CustomObject publishBehavior", "PublishAfterCommit PublishImmediately"),
	valuesAt("Flow status", "Active"),
	valuesAt("ApexTrigger status", "Active"),
}

// typosIn returns an error for each word of a file, which may be nil, that seems mistyped.
func typosIn(file *document.File) (typos catalog.Findings) {
	for ; file != nil; file = file.Next {
		for _, s := range spellings {
			s.check(file.Root, s.path, &typos)
		}
		if definition := file.Root.Get("spec").Get("definition"); strings.Contains(definition.Str(), "asyncapi") || strings.Contains(definition.Str(), "webhooks") {
			typos.Add(typosIn(definition.Embedded())...)
		}
	}
	return typos
}

func (s spelling) check(n *document.Node, path []string, typos *catalog.Findings) {
	switch {
	case n == nil:
	case len(path) > 0 && path[0] != "*":
		s.check(n.Get(path[0]), path[1:], typos)
	case len(path) > 0:
		for member := range n.Members() {
			s.check(member, path[1:], typos)
		}
	default:
		if meant := wordMeantBy(n.Str(), s.values); meant != "" {
			typos.Add(catalog.Errorf(catalog.RuleValue, n.Position(), "The value %q is not known. Did you mean %s?", n.Str(), meant))
		}
		for member := range n.Members() {
			if meant := wordMeantBy(member.Key, s.keys); meant != "" && n.Get(meant) == nil {
				typos.Add(catalog.Errorf(catalog.RuleSyntax, member.Position(), "The key %q is not known. Did you mean %s?", member.Key, meant))
			}
		}
	}
}

// wordMeantBy returns the word from which another differs by one letter or by two swapped ones, or "".
func wordMeantBy(written string, words []string) string {
	if slices.Contains(words, written) {
		return ""
	}
	for _, word := range words {
		a, b := written, word
		for a != "" && b != "" && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		if len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0] {
			return word
		}
	}
	return ""
}

// mayHaveLostKeyword reports whether a slip may have taken from a file the very word for which it would be parsed.
func mayHaveLostKeyword(name string, content []byte) bool {
	if document.SyntaxOf(name) == document.XML {
		// A whole file ends with the closing tag of its root.
		content = bytes.TrimSpace(content)
		return len(content) > 0 && !bytes.HasPrefix(content[bytes.LastIndexByte(content, '\n')+1:], []byte("</"))
	}
	if !format.IsData(name) || isTemplate(content) {
		return false
	}
	const longestLine = 80
	for line := range bytes.Lines(content) {
		if len(line) > longestLine || bytes.HasPrefix(line, []byte("     ")) {
			continue
		}
		key, value, _ := bytes.Cut(line, []byte(":"))
		if key = bytes.Trim(key, " \t\""); wordMeantBy(string(key), rootKeys) != "" || string(key) == "apiVersion" && isNearBackstage(value) {
			return true
		}
	}
	return false
}

func isNearBackstage(apiVersion []byte) bool {
	group, _, _ := bytes.Cut(bytes.Trim(apiVersion, " \"'"), []byte("/"))
	return wordMeantBy(string(group), []string{"backstage.io"}) != ""
}
