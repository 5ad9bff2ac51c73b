// Package static holds the portal's stylesheet, script and icon.
//
// The files in css and js each have one job. They are joined, in the order of
// their names, into one stylesheet and one script. The script runs before the
// body exists, so that a page never flashes in the wrong theme: its parts
// listen on the document, or wait for DOMContentLoaded. The files in export
// are a second script, which only the pages of an export load.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed css js export fetched icon.svg
var files embed.FS

const javaScript = "text/javascript; charset=utf-8"

// Asset is a file that never changes under its name.
type Asset struct {
	// Name holds a hash of Content, as in "portal.3fa9c2d417.css".
	Name      string
	MediaType string
	Content   []byte
}

// Assets are all the files that a page may load.
type Assets struct {
	Stylesheet, Script, ExportScript, Icon *Asset
	// Mermaid returns the diagram script, or nil in a build without it. It is
	// megabytes long, so it is not touched until a page needs it.
	Mermaid func() *Asset
	// SearchLibrary returns the script that an export searches with, or nil in a build without it.
	SearchLibrary func() *Asset
}

// Load joins and names the embedded files.
func Load() *Assets {
	// Lines that hold only a comment, and indentation, are for those who read the source.
	unneeded := regexp.MustCompile(`(?m)^ *(//.*|/\*[^*\n]*\*/)?\n|^ +`)
	return &Assets{
		Stylesheet: newAsset("portal.css", "text/css; charset=utf-8", unneeded.ReplaceAll(join("css/*.css", "", ""), nil)),
		// A block keeps each file's names to itself.
		Script: newAsset("portal.js", javaScript, unneeded.ReplaceAll(join("js/*.js", "{\n", "}\n"), nil)),
		Icon:   newAsset("icon.svg", "image/svg+xml", join("icon.svg", "", "")),
		// These files share their names, and so one block.
		ExportScript:  newAsset("export.js", javaScript, slices.Concat([]byte("{\n"), join("export/*.js", "", ""), []byte("}\n"))),
		Mermaid:       fetchedScript("mermaid.js", "mermaid.min.js"),
		SearchLibrary: fetchedScript("minisearch.js", "minisearch.js"),
	}
}

// Find returns the asset of that name, or nil.
func (a *Assets) Find(name string) *Asset {
	candidates := []*Asset{a.Stylesheet, a.Script, a.ExportScript, a.Icon, a.SearchLibrary()}
	if strings.HasPrefix(name, "mermaid.") {
		candidates = []*Asset{a.Mermaid()}
	}
	for _, asset := range candidates {
		if asset != nil && asset.Name == name {
			return asset
		}
	}
	return nil
}

// DrawingStyles returns the styles that a map or a flow needs outside a page.
func DrawingStyles() string {
	return string(join("css/00-theme.css", "", "")) + string(join("css/drawing.css", "", ""))
}

// fetchedScript returns a function that loads a file of the folder fetched on first use, or gives nil if it is not there.
func fetchedScript(name, file string) func() *Asset {
	return sync.OnceValue(func() *Asset {
		content, err := files.ReadFile("fetched/" + file)
		if err != nil {
			return nil
		}
		return newAsset(name, javaScript, content)
	})
}

func newAsset(name, mediaType string, content []byte) *Asset {
	sum := sha256.Sum256(content)
	extension := path.Ext(name)
	name = strings.TrimSuffix(name, extension) + "." + hex.EncodeToString(sum[:5]) + extension
	return &Asset{Name: name, MediaType: mediaType, Content: content}
}

// join returns the matching files, each between before and after. Neither a
// constant pattern nor an embedded file can fail.
func join(pattern, before, after string) []byte {
	var joined []byte
	names, _ := fs.Glob(files, pattern)
	for _, name := range names {
		content, _ := files.ReadFile(name)
		joined = append(append(append(joined, before...), content...), after...)
	}
	return joined
}
