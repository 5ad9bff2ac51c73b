// Package format holds the table of the file formats that Eventbook reads, and
// recognises which of them a file is in.
package format

import (
	"path"
	"slices"

	"eventbook/catalog/format/asyncapi"
	"eventbook/catalog/format/backstage"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/eventcatalog"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/format/message"
	"eventbook/catalog/format/openapi"
	"eventbook/catalog/format/salesforce"
)

// formats lists every format. A file belongs to the first that recognises it.
// To add one, write a package that exports a driver.Format, and list it here.
var formats = []*driver.Format{
	&asyncapi.Format,
	&openapi.Format,
	&backstage.Format,
	&salesforce.Format,
	&eventcatalog.Format,
	&message.Format,
	&bare.Format,
}

// lockFiles are large, change often and hold every keyword, but are never a contract.
var lockFiles = []string{"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json"}

// Candidate reports whether a file's name allows it to be a part of a catalog
// by itself: as a contract, a manual or an example.
func Candidate(name string) bool {
	if slices.Contains(lockFiles, path.Base(name)) {
		return false
	}
	return manual.IsMarkdown(name) || IsData(name) || matchPath(name) != driver.Never
}

// IsData reports whether a file is named as YAML or JSON.
func IsData(name string) bool { return driver.IsData(name) }

// NamedAsContract reports whether a file's name alone promises a contract.
func NamedAsContract(name string) bool { return matchPath(name) == driver.Named }

// matchPath returns the surest answer that any format gives for a path.
func matchPath(name string) driver.PathMatch {
	best := driver.Never
	for _, f := range formats {
		best = max(best, f.Path(name))
	}
	return best
}
