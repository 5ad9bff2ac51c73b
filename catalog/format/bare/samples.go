package bare

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// maxSamples is how many files of one name are considered, the nearest first.
const maxSamples = 5

// examples returns a schema's own examples, and the sample files named after it.
func examples(files document.Files, m *catalog.Message, names ...string) (found []catalog.Example) {
	for _, payload := range m.Payload.Root().Examples {
		found = append(found, catalog.Example{Payload: payload, At: m.At})
	}
	for _, name := range sampleNames(m.At.File, names) {
		paths := files.Find(document.Symbol{Kind: document.BaseName, Name: name})
		beside := strings.Count(name, ".example.")+strings.Count(name, ".sample.") > 0
		paths = slices.DeleteFunc(slices.Clone(paths), func(sample string) bool {
			return catalog.SourceOf(sample) != catalog.SourceOf(m.At.File) ||
				path.Dir(sample) != path.Dir(m.At.File) && !inSampleFolder(sample) || !beside && !inSampleFolder(sample)
		})
		paths = document.NearestFirst(m.At.File, paths)
		for _, sample := range paths[:min(len(paths), maxSamples)] {
			if file := files.Open(sample); file != nil && !Is(file) && matchesShape(file.Root, m.Payload.Root()) {
				found = append(found, catalog.Example{Name: path.Base(sample), Payload: file.Root.JSON(), At: file.Root.Position()})
				break
			}
		}
	}
	return found
}

// sampleNames returns the names that a sample of a schema file may have, in lower case.
func sampleNames(file string, names []string) []string {
	stem := schemaSuffix.ReplaceAllString(strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file))), "")
	all := []string{stem + ".json", stem + ".example.json", stem + ".sample.json"}
	for _, name := range names {
		if words := catalog.LowerWords(name); len(words) > 0 {
			all = append(all, strings.Join(words, "-")+".json", strings.Join(words, "_")+".json")
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func inSampleFolder(file string) bool {
	return slices.ContainsFunc(catalog.LowerWords(path.Dir(file)), func(word string) bool {
		return isOneOf(word, "example", "examples", "sample", "samples", "fixtures", "conformance")
	})
}

// matchesShape reports whether a value has a type's required fields and constants, and
// few others. Whether it is valid in every detail is for its page to say.
func matchesShape(value *document.Node, t *catalog.Type) bool {
	known := 0
	for _, field := range t.Fields {
		member := value.Get(field.Name)
		if member == nil && field.Required || member != nil && len(field.Type.Enum) == 1 && field.Type.Enum[0].JSON != member.JSON() {
			return false
		}
		if member != nil {
			known++
		}
	}
	return known > 0 && 2*known >= len(value.Items)
}
