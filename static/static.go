// Package static holds the portal's stylesheet, script and icon.
//
// The files in css and js each have one job. They are joined, in the order of
// their names, into one stylesheet and one script. The script runs before the
// body exists, so that a page never flashes in the wrong theme: its parts
// listen on the document, or wait for DOMContentLoaded.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"
)

//go:embed css js fetched icon.svg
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
	Stylesheet, Script, Icon *Asset
	// Mermaid returns the diagram script, or nil in a build without it. It is
	// megabytes long, so it is not touched until a page needs it.
	Mermaid func() *Asset
}

// Load joins and names the embedded files.
func Load() *Assets {
	// Lines that hold only a comment, and indentation, are for those who read the source.
	unneeded := regexp.MustCompile(`(?m)^ *(//.*|/\*[^*\n]*\*/)?\n|^ +`)
	return &Assets{
		Stylesheet: newAsset("portal.css", "text/css; charset=utf-8", unneeded.ReplaceAll(join("css/*.css", "", ""), nil)),
		// A block keeps each file's names to itself.
		Script:  newAsset("portal.js", javaScript, unneeded.ReplaceAll(join("js/*.js", "{\n", "}\n"), nil)),
		Icon:    newAsset("icon.svg", "image/svg+xml", join("icon.svg", "", "")),
		Mermaid: sync.OnceValue(loadMermaid),
	}
}

// Find returns the asset of that name, or nil.
func (a *Assets) Find(name string) *Asset {
	candidates := []*Asset{a.Stylesheet, a.Script, a.Icon}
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

func loadMermaid() *Asset {
	content, err := files.ReadFile("fetched/mermaid.min.js")
	if err != nil {
		return nil
	}
	return newAsset("mermaid.js", javaScript, content)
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
