package eventcatalog

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/internal/mdx"
	"eventbook/catalog/format/manual"
)

// markdown returns the plain Markdown of the resource's file or of one beside it.
func (r *reader) markdown(text manual.Source) string {
	var nearby []string
	return mdx.Markdown(r.withPublicImages(text.Body), mdx.Page{
		Matter:        text.Matter,
		PlainMarkdown: !driver.HasExtension(text.At.File, ".mdx"),
		HasFile: func(file string) bool {
			if file == "" || r.siblingPath(file) == r.schemaFile {
				return false
			}
			if nearby == nil {
				nearby = r.filesBelow(".")
			}
			_, exists := slices.BinarySearch(nearby, r.siblingPath(file))
			return exists
		},
	})
}

var siteImage = regexp.MustCompile(`(!\[[^\]\n]*\]\(|<img\s[^>]*src=["'])(/[^\s)"']+)`)

// withPublicImages leads images to the folder public, which EventCatalog serves as its root.
func (r *reader) withPublicImages(body string) string {
	if !strings.Contains(body, "![") && !strings.Contains(body, "<img") {
		return body
	}
	public := path.Join(r.root(), "public")
	served := r.Files.Find(document.Symbol{Kind: document.Folder, Name: public})
	return siteImage.ReplaceAllStringFunc(body, func(image string) string {
		parts := siteImage.FindStringSubmatch(image)
		file, _, _ := manual.Target(r.file.Path, parts[2])
		_, file = catalog.SplitSource(file)
		file = path.Join(public, file)
		if _, exists := slices.BinarySearch(served, file); !exists {
			return image
		}
		_, file = catalog.SplitSource(file)
		return parts[1] + (&url.URL{Path: "/" + file}).EscapedPath()
	})
}

// prose returns the resource's text. What EventCatalog would draw from the
// front matter comes last, so that the author's lines keep their numbers.
func (r *reader) prose() string {
	return r.markdown(r.Source) + properties(r.Matter) + r.details()
}

// manual returns nil for a resource with no text.
func (r *reader) manual() *catalog.Manual {
	text := r.uncheckedManual()
	if text != nil {
		r.part.Findings.Add(manual.Check(text)...)
	}
	return text
}

func (r *reader) uncheckedManual() *catalog.Manual {
	if text := manual.Titled(r.At, r.title(), r.prose()); text.Body != "" {
		return text
	}
	return nil
}

func (r *reader) slug() string { return cmp.Or(catalog.Slug(r.id), "unnamed") }

// paragraphs joins the texts that are not empty.
func paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}
