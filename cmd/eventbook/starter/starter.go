// Package starter holds the files with which a new catalog begins.
package starter

import (
	"embed"
	"io/fs"
	"strings"

	"eventbook/catalog"
)

// Contract is the path of the starter's AsyncAPI document.
const Contract = "example-shop/asyncapi.yaml"

//go:embed files
var embedded embed.FS

// Files returns a configuration, a contract and its manual. The contract does
// not depend on the configuration, so it also passes beside one that exists.
func Files() (files []catalog.GeneratedFile, err error) {
	err = fs.WalkDir(embedded, "files", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := embedded.ReadFile(path)
		files = append(files, catalog.GeneratedFile{Path: strings.TrimPrefix(path, "files/"), Content: content})
		return err
	})
	return files, err
}
