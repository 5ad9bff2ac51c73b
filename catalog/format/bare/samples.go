package bare

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
)

// maxNamesakes is how many files of one name are considered, the nearest first.
// maxFolderSamples is how many files of one folder become examples.
const (
	maxNamesakes     = 5
	maxFolderSamples = 20
)

// addExamples gives a message its schema's own examples, and the sample files that are named after it.
func (r reader) addExamples(m *catalog.Message, id identity) {
	for _, payload := range m.Payload.Root().Examples {
		m.Examples = append(m.Examples, catalog.Example{Payload: payload, At: m.At})
	}
	for _, name := range sampleNames(m.At.File, []string{id.name, id.title}) {
		switch example := r.sampleNamed(name, m); {
		case example == nil:
		case r.isOfOtherSubject(example.At.File) || r.isOfOtherEdition(example.At.File):
			m.MisfiledExamples = append(m.MisfiledExamples, *example)
		default:
			m.Examples = append(m.Examples, *example)
		}
	}
	// A folder's samples do not say which version they are of.
	if id.version == nil && m.At == r.file.Root.Position() {
		r.addFolderSamples(m)
	}
}

// sampleNamed returns the nearest sample file of a name that fits the payload, or nil.
func (r reader) sampleNamed(name string, m *catalog.Message) *catalog.Example {
	paths := r.files.Find(document.Symbol{Kind: document.SampleName, Name: name})
	if (strings.Contains(name, ".example.") || strings.Contains(name, ".sample.")) && !document.IsSampleFolder(path.Dir(m.At.File)) {
		beside := document.Nearest(m.At.File, r.files.Find(document.Symbol{Kind: document.BaseName, Name: name}))
		if beside != "" && path.Dir(beside) == path.Dir(m.At.File) {
			if example := r.sample(beside, m); example != nil {
				return example
			}
		}
	}
	tried := 0
	for sample := range document.NearestFirst(m.At.File, paths) {
		if tried++; tried > maxNamesakes || catalog.SourceOf(sample) != catalog.SourceOf(m.At.File) {
			break
		}
		if example := r.sample(sample, m); example != nil {
			return example
		}
	}
	return nil
}

// sample reads a file as an example. It returns nil if the file does not look like the payload.
func (r reader) sample(name string, m *catalog.Message) *catalog.Example {
	file := r.files.Open(name)
	if file == nil || Is(file) || !matchesShape(file.Root, m.Payload.Root()) {
		return nil
	}
	return &catalog.Example{Name: path.Base(name), Payload: file.Root.JSON(), At: file.Root.Position()}
}

// subject returns the folder that says what the schema is about, where its file's
// name does not: issues for issues/opened.json, and push for push/event.json.
func (r reader) subject() string {
	folder, stem := path.Base(path.Dir(r.file.Path)), schemaStem(r.file.Path)
	if isContainerFolder(folder) || folder == "." {
		return ""
	}
	if isGenericName(stem) || isPlainVerb(stem) || r.pathInfo.withSubjectFolder(stem).stem != r.pathInfo.stem && r.isAction(stem) {
		return folder
	}
	return ""
}

// isAction reports whether a file's stem says only what happens.
func (r reader) isAction(stem string) bool {
	action := r.file.Root.Get("properties").Get("action")
	values := cmp.Or(action.Get("const"), action.Get("enum")).Strings()
	return len(catalog.Words(stem)) == 1 && isPastTense(stem) || slices.Equal(values, []string{stem})
}

// isOfOtherSubject reports whether a sample shares only its action with the
// schema, as check_run/created.json does with installation/created.schema.json.
func (r reader) isOfOtherSubject(sample string) bool {
	subject, folder := r.subject(), path.Base(path.Dir(sample))
	named := strings.Contains(catalog.Slug(sample), catalog.Slug(subject))
	return subject != "" && !named && !document.IsSampleFolder(folder)
}

// isOfOtherEdition reports whether another folder of samples mirrors the schema's path better:
// examples/cloud/gate does so for schemas/cloud/gate, and examples/onsite/gate is then not its own.
func (r reader) isOfOtherEdition(sample string) bool {
	subject, own := r.subject(), path.Dir(r.file.Path)
	if subject == "" || path.Base(path.Dir(sample)) != subject {
		return false
	}
	mirrored := r.mirroredFiles(subject)
	return len(mirrored) > 0 && sharedEnding(path.Dir(mirrored[0]), own) > sharedEnding(path.Dir(sample), own)
}

// addFolderSamples adds the samples in a folder that mirrors the schema's own:
// examples/issues/opened.*.json for schemas/issues/opened.json, and all of
// examples/push for schemas/push/event.json.
func (r reader) addFolderSamples(m *catalog.Message) {
	subject, stem := r.subject(), schemaStem(r.file.Path)
	if subject == "" {
		return
	}
	added := 0
	for _, sample := range r.mirroredFiles(subject) {
		name := strings.ToLower(path.Base(sample))
		// The join attaches examples/<event>/, for events of every format.
		leftToJoin := isGenericName(stem) && strings.EqualFold(path.Base(path.Dir(path.Dir(sample))), "examples")
		known := slices.ContainsFunc(m.Examples, func(e catalog.Example) bool { return e.At.File == sample })
		if leftToJoin || known || !driver.IsData(name) || !isGenericName(stem) && !strings.HasPrefix(name, stem+".") {
			continue
		}
		if example := r.sample(sample, m); example != nil {
			example.Unpinned = true
			m.Examples = append(m.Examples, *example)
			if added++; added == maxFolderSamples {
				return
			}
		}
	}
}

// mirroredFiles returns the files of the sample folder of a name whose path ends most like the schema's.
func (r reader) mirroredFiles(name string) []string {
	byFolder := map[string][]string{}
	best := ""
	for sample := range document.NearestFirst(r.file.Path, r.files.Find(document.Symbol{Kind: document.ParentName, Name: strings.ToLower(name)})) {
		folder := path.Dir(sample)
		if !document.IsSampleFolder(folder) || catalog.SourceOf(sample) != catalog.SourceOf(r.file.Path) {
			continue
		}
		byFolder[folder] = append(byFolder[folder], sample)
		if own := path.Dir(r.file.Path); best == "" || sharedEnding(folder, own) > sharedEnding(best, own) {
			best = folder
		}
	}
	return byFolder[best]
}

// sharedEnding counts the folder names in which two paths agree, from their ends.
func sharedEnding(a, b string) (count int) {
	for ; a != "." && b != "." && path.Base(a) == path.Base(b); a, b = path.Dir(a), path.Dir(b) {
		count++
	}
	return count
}

// schemaStem returns a file's name in lower case, without its extension and ".schema".
func schemaStem(file string) string {
	return schemaSuffix.ReplaceAllString(strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file))), "")
}

// sampleNames returns the names that a sample of a schema file may have, in lower case.
func sampleNames(file string, names []string) []string {
	stem := schemaStem(file)
	all := []string{stem + ".json", stem + ".example.json", stem + ".sample.json"}
	for _, name := range names {
		if words := catalog.LowerWords(name); len(words) > 0 {
			all = append(all, strings.Join(words, "-")+".json", strings.Join(words, "_")+".json")
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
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
