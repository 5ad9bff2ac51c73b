package schema

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/protobuf"
)

// Definition is one of the types that a schema file defines.
type Definition struct {
	catalog.Schema
	// Standalone is false for a type that is compared as a part of the file's others.
	Standalone bool
	// File is the file that defines it, and Others what that can refer to.
	File   *document.File
	Others document.Files
}

// Name returns the type's full name, or "" if it has none.
func (d *Definition) Name() string { return FullName(d.Schema) }

// Definitions returns all that a file defines, for comparing it whole with another.
func Definitions(files document.Files, file *document.File) (all []Definition) {
	if file.Root == nil {
		return nil
	}
	switch format, kind := FormatOf(Detect(files, file.Root)), file.Root.Kind(); {
	case format == catalog.JSONSchema && kind != document.Object && kind != document.Bool:
	case format == catalog.Protobuf:
		for _, d := range protobuf.Definitions(files, file) {
			all = append(all, Definition{Schema: d.Schema, Standalone: d.Standalone})
		}
	case format == catalog.Avro && file.Root.Get("protocol") == nil:
		// A list is a union here, and not a library of types.
		all = []Definition{{Schema: NewReader(files).Read(file.Root, ""), Standalone: true}}
	default:
		for _, declared := range Declared(files, file) {
			all = append(all, Definition{Schema: declared, Standalone: true})
		}
	}
	for i := range all {
		all[i].File, all[i].Others = file, files
	}
	return all
}
