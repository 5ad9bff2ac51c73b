// Package driver defines what a file format must provide. Each format's package
// exports one Format, and package format lists them.
package driver

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Format tells the loader how to recognise and read one kind of file.
type Format struct {
	catalog.FileFormat

	// Path judges a file by its path alone. The watcher and the history look only
	// at paths that some format accepts, so it must also accept the files that
	// Read finds by listing a folder.
	Path func(name string) PathMatch
	// Keywords save parsing a repository's many other files: one whose path is
	// only Possible is parsed if it holds any of them. With none, it always is.
	Keywords []string
	// Header matches the text of a file that was plainly meant to be of this
	// format. Such a file is reported when it cannot be parsed. It may be nil.
	Header *regexp.Regexp
	// Is judges a parsed file by its content. The file's Root is not nil.
	Is func(file *document.File) bool
	// MayBe reports that only the files to which a schema file refers can show whether it is of
	// this format instead. Read then decides, and returns no part if it is not. MayBe may be nil.
	MayBe func(file *document.File) bool
	// WhyNot explains, in a sentence, a file that looks like the format although Is
	// turns it down. It returns "" for any other file, and may be nil.
	WhyNot func(file *document.File) string
	// Fallback marks a format of fragments, which documents include. Of
	// such a file, only what no document uses is read by itself.
	Fallback bool

	// Read returns what a file describes. It may learn about other files only
	// through files, which records each question, so that the reader runs again
	// when an answer changes. The loader sets each part's File, FileFormat and Digest.
	//
	// Read is nil for a schema language. Package bare reads those files once all
	// others are read, and tells the events in them from the shared types.
	Read func(files document.Files, file *document.File, settings Settings) []*catalog.Part
}

// PathMatch says how surely a path is that of a format's file.
type PathMatch uint8

// The answers, from the least sure to the most.
const (
	// Never means that the file is not of the format.
	Never PathMatch = iota
	// Possible means that the content decides.
	Possible
	// Named means that the name promises the format, so that the file is
	// reported when it is empty or cannot be parsed.
	Named
)

// Settings is all that a reader learns from eventbook.yaml. A file is read
// again when its settings change.
type Settings struct {
	// PublishMeansSend reads an AsyncAPI 2 publish operation as what the
	// application sends, which is the opposite of the specification.
	PublishMeansSend bool
}

// SettingsFor returns the settings that hold for a file.
func SettingsFor(config *catalog.Config, file string) Settings {
	return Settings{PublishMeansSend: config.PublishMeansSend.MatchInOwnSource(file)}
}

// HasExtension reports whether a name ends in one of some lower-case extensions, in any case.
func HasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsData reports whether a file is named as YAML or JSON.
func IsData(name string) bool { return HasExtension(name, ".yaml", ".yml", ".json") }

// AnyData is the Path of a format that any YAML or JSON file may be in.
func AnyData(name string) PathMatch {
	if IsData(name) {
		return Possible
	}
	return Never
}

// OpenAPI is the ID of the format of OpenAPI documents, whose copies are found by a rule of their own.
const OpenAPI = "openapi"
