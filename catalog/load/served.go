package load

import (
	"io/fs"
	"path"
	"strings"

	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/source/tree"
)

// Used reports whether a file is served whole. A file of which a reference takes
// only a part, such as an application's settings, is not: the rest is nobody's business.
func (f snapshotFiles) Used(name string) bool {
	if !f.used[name] {
		return false
	}
	file := f.cached[name]
	switch {
	case isAttachment(name) || file == nil || file.parsed == nil:
		return isAttachment(name) || manual.IsMarkdown(name)
	case file.syntaxError != nil && document.SyntaxOf(name) != document.Text:
		return false
	}
	return file.role != unrelated || manual.IsMarkdown(name) || isExample(name) || isSchemaLanguage(name) || isDefinition(file.parsed.File().Root)
}

// Read returns a file that is served whole, without its credentials.
func (f snapshotFiles) Read(name string) ([]byte, error) {
	resolved, _, exists := tree.Resolve(f.tree, name)
	if !exists || !f.Used(name) {
		return nil, fs.ErrNotExist
	}
	content, _, err := f.tree.Read(resolved)
	if len(content) > document.MaxFileSize {
		return nil, fs.ErrNotExist
	}
	if err != nil || isAttachment(resolved) {
		return content, err
	}
	content, ok := f.Secrets(name).Redact(name, content).Content()
	if !ok {
		return nil, fs.ErrNotExist
	}
	return content, nil
}

// isExample reports whether a file lies where payloads are kept as examples.
func isExample(name string) bool {
	return format.IsData(name) && strings.Contains(strings.ToLower("/"+name), "/examples/")
}

// isSchemaLanguage also covers the languages that a contract may name and Eventbook does not read.
func isSchemaLanguage(name string) bool {
	return format.NamedAsContract(name) || driver.HasExtension(name, ".xsd", ".raml", ".thrift", ".fbs", ".capnp")
}

// isDefinition reports whether a file as a whole is a message, a schema, or a library of such.
func isDefinition(root *document.Node) bool {
	if root.Kind() != document.Object {
		return false
	}
	isLibrary := len(root.Items) == 1 && root.Get("components").Kind() == document.Object
	return isLibrary || root.Get("payload").Kind() == document.Object || bare.HasJSONType(root)
}

// holdsSecrets reports whether a file's name says that it is for credentials.
// Such a file is never opened, whatever refers to it.
func holdsSecrets(name string) bool {
	base := strings.ToLower(path.Base(name))
	if strings.HasPrefix(base, ".") && !format.IsData(name) && !manual.IsMarkdown(name) && !isSchemaLanguage(name) {
		return true
	}
	return driver.HasExtension(name, ".env", ".pem", ".key", ".p12", ".pfx", ".jks", ".properties", ".tfvars", ".tfstate")
}
