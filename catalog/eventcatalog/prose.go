package eventcatalog

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/manual"
	"eventbook/catalog/mdx"
)

// markdown returns the plain Markdown of the resource's file or of one beside it.
func (r *reader) markdown(text manual.Source) string {
	var nearby []string
	return mdx.Markdown(r.withPublicImages(text.Body), mdx.Page{
		Matter: text.Matter,
		Loose:  !hasExtension(text.At.File, ".mdx"),
		Offers: func(file string) bool {
			if file == "" || r.beside(file) == r.shown {
				return false
			}
			if nearby == nil {
				nearby = r.below(".")
			}
			_, exists := slices.BinarySearch(nearby, r.beside(file))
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
	text := manual.Titled(r.At, r.title(), r.prose())
	if r.part.Findings.Add(manual.Check(text)...); text.Body == "" {
		return nil
	}
	return text
}

func (r *reader) slug() string { return cmp.Or(catalog.Slug(r.id), "unnamed") }

// guideID returns the path below /docs/ of the resource's guide, or of one that goes with it.
func (r *reader) guideID(name string) string {
	slugs := []string{string(r.collection), r.slug()}
	if r.superseded {
		name = r.text("version") + "/" + name
	}
	for segment := range strings.SplitSeq(name, "/") {
		if slug := catalog.Slug(segment); slug != "" {
			slugs = append(slugs, slug)
		}
	}
	return strings.Join(slugs, "/")
}

func (r *reader) guideTitle() string {
	if r.superseded {
		return r.title() + " " + r.text("version")
	}
	return r.title()
}

// guide makes a guide of a resource that our model has no other place for.
func (r *reader) guide() {
	title := r.guideTitle()
	text := manual.Titled(r.At, title, r.prose())
	// The summary opens the page, on lines that the front matter had.
	if summary := mdx.Escape(r.text("summary")); summary != "" {
		at := catalog.Position{File: text.At.File, Line: text.At.Line - 2}
		text = manual.Titled(at, title, summary+"\n\n"+text.Body)
	}
	r.part.Guides = append(r.part.Guides, &catalog.Guide{ID: r.guideID(""), Title: title, Manual: text})
}

// companions makes guides of the other texts that EventCatalog shows with a resource.
func (r *reader) companions() {
	r.companion(openMarkdown(r.Files, r.beside("changelog")), "changelog", "changelog")
	if r.collection == domains {
		r.companion(openMarkdown(r.Files, r.beside("ubiquitous-language")), "language", "ubiquitous language")
	}
}

// companion makes a guide of a file, which may be nil.
func (r *reader) companion(file *document.File, id, name string) {
	if file == nil {
		return
	}
	text := manual.Split(file)
	r.part.Findings.Add(text.Findings...)
	title := r.guideTitle() + ": " + cmp.Or(textOf(text.Matter, "title"), name)
	var body strings.Builder
	body.WriteString(r.markdown(text))
	for _, term := range items(text.Matter.Get("dictionary")) {
		fmt.Fprintf(&body, "\n## %s\n\n%s\n", mdx.Escape(cmp.Or(textOf(term, "name"), idOf(term))),
			mdx.Markdown(paragraphs(textOf(term, "summary"), textOf(term, "description")), mdx.Page{Loose: true}))
	}
	r.part.Claims = append(r.part.Claims, file.Path)
	r.part.Guides = append(r.part.Guides, &catalog.Guide{ID: r.guideID(id), Title: title, Manual: manual.Titled(text.At, title, body.String())})
}
