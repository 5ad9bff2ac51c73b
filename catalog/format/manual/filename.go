package manual

import (
	"path"
	"strings"
)

// IsMarkdown reports whether a file's name is that of Markdown or MDX.
func IsMarkdown(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".md" || ext == ".mdx" || ext == ".markdown"
}
