package load

import (
	"bytes"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/format/manual"
)

// Some mistakes leave a file that parses, and still take facts away: a mistyped key
// by which its format is recognised, or a value such as the date 2027-09-31.
// Repaired treats these as it does a syntax error.

// lostFormatError returns why a file that no format has recognised is a contract with a slip, or nil.
// The file is nil if no format had a reason to parse it.
func lostFormatError(name string, content []byte, file *document.File) *catalog.Finding {
	mentions := func(word string) bool { return bytes.Contains(content, []byte(word)) }
	if !format.IsData(name) || len(content) > document.MaxFileSize || !mentions("info") {
		return nil
	}
	if file == nil {
		if !mentions("channels") && !mentions("webhook") {
			return nil
		}
		file = document.Parse(name, content)
	}
	root := file.Root
	if root.Get("info").Get("title") == nil || root.Get("info").Get("version") == nil || root.Get("swagger") != nil {
		return nil
	}
	if root.Get("openapi") == nil {
		if root.Get("channels") == nil && root.Get("webhooks") == nil {
			return nil
		}
		return new(catalog.Errorf(catalog.RuleSyntax, root.Position(), "The key asyncapi or openapi, with the version, is missing or mistyped."))
	}
	for member := range root.Members() {
		if member.Key != "webhooks" && member.Key != "x-webhooks" && catalog.NearestName(member.Key, []string{"webhooks"}) != "" {
			return new(catalog.Errorf(catalog.RuleSyntax, member.Position(), "The key %q is not known. Did you mean webhooks?", member.Key))
		}
	}
	return nil
}

// valueErrors returns, by file, the errors that say that one value cannot be used.
func (r *Result) valueErrors() map[string]catalog.Findings {
	found := map[string]catalog.Findings{}
	collect := func(findings catalog.Findings) {
		for _, finding := range findings {
			isAboutValue := finding.Rule == catalog.RuleValue || finding.Rule == catalog.RuleSchema || finding.Rule == catalog.RuleUnsupported
			if isAboutValue && finding.Severity == catalog.Error && !catalog.IsConfigFile(finding.File) {
				found[finding.File] = append(found[finding.File], finding)
			}
		}
	}
	collect(r.Snapshot.Findings)
	for name, file := range r.files {
		if errors := slices.Concat(file.typos, definitionErrors(r.parts[name])); len(errors) > 0 && !catalog.IsConfigFile(name) {
			found[name] = append(found[name], errors...)
		}
	}
	// A manual that is loaded without its event reports to nobody.
	for _, read := range r.markdown {
		if read.value != nil {
			collect(read.value.ContractFindings)
		}
	}
	return found
}

// definitionErrors returns why the entities of a Backstage file have lost their definitions.
func definitionErrors(parts []*catalog.Part) (errors catalog.Findings) {
	if len(parts) == 0 || len(parts[0].Entities) == 0 {
		return nil
	}
	for _, finding := range parts[0].Findings {
		if finding.Rule == catalog.RuleSyntax || finding.Rule == catalog.RuleReference || finding.Rule == catalog.RuleStructure {
			finding.Severity = catalog.Error
			errors.Add(finding)
		}
	}
	return errors
}

// isAbout reports whether a finding is on a node, or within a document that stands in it as text.
func isAbout(finding catalog.Finding, n *document.Node) bool {
	at := n.Position()
	return finding.Position == at || n.Key == "definition" && finding.Line >= at.Line && finding.Line <= at.Line+strings.Count(n.Text, "\n")+1
}

// slipIn returns one of a file's errors if all that has changed since its good state is that
// some values or keys have become wrong, or else nil. Going back to that state then hides no other edit.
func slipIn(now, good *cachedFile, errors catalog.Findings) *catalog.Finding {
	if now == nil || now.parsed == nil {
		return nil
	}
	before, after := good.parsed.File(), now.parsed.File()
	oldRoot, newRoot := documentsOf(before), documentsOf(after)
	if manual.IsMarkdown(after.Path) {
		oldSource, newSource := manual.Split(before), manual.Split(after)
		if oldSource.Body != newSource.Body {
			return nil
		}
		oldRoot, newRoot = oldSource.Matter, newSource.Matter
	}
	if oldRoot == nil || newRoot == nil {
		return nil
	}
	var cause *catalog.Finding
	onlySlips := sameExcept(oldRoot, newRoot, func(changed *document.Node) bool {
		i := slices.IndexFunc(errors, func(f catalog.Finding) bool { return isAbout(f, changed) })
		if i >= 0 {
			cause = &errors[i]
		}
		return i >= 0
	})
	if !onlySlips {
		return nil
	}
	return cause
}

// documentsOf returns a list of a file's documents, or nil if one cannot be parsed.
func documentsOf(file *document.File) *document.Node {
	list := &document.Node{Type: document.Array, File: file}
	for ; file != nil; file = file.Next {
		if file.Root != nil {
			list.Items = append(list.Items, *file.Root)
		} else if len(file.Findings) > 0 {
			return nil
		}
	}
	return list
}

// sameExcept reports whether two trees are equal but for keys and scalars of the later one that mayDiffer accepts.
func sameExcept(before, after *document.Node, mayDiffer func(*document.Node) bool) bool {
	if before.Key != after.Key && (wordMeantBy(after.Key, []string{before.Key}) == "" || !mayDiffer(after)) || len(before.Items) != len(after.Items) {
		return false
	}
	for i := range after.Items {
		if !sameExcept(&before.Items[i], &after.Items[i], mayDiffer) {
			return false
		}
	}
	return before.Type == after.Type && before.Text == after.Text || mayDiffer(after)
}

// restoreValues replaces the files whose last edit has only made some values wrong.
func (r *repairer) restoreValues() error {
	errors := r.result.valueErrors()
	var faulty []string
	for file := range errors {
		if r.files[file] == nil {
			faulty = append(faulty, file)
		}
	}
	earlier, err := r.lookUp(faulty)
	if err != nil {
		return err
	}
	known := len(r.files)
	for file, result := range earlier {
		good := result.parsable(file)
		if good == nil {
			continue
		}
		if cause := slipIn(r.result.files[file], good, errors[file]); cause != nil {
			r.files[file], r.fileErrors[file] = good, *cause
		}
	}
	if len(r.files) == known {
		return nil
	}
	return r.loadAgain()
}
