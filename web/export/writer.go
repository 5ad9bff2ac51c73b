package export

import (
	"context"
	"mime"
	"net/http"
	"strings"
	"sync"

	"eventbook/web"
)

// maxRedirects is how many redirects are followed to the content of a file.
const maxRedirects = 5

// writer turns the portal's answers into files.
type writer struct {
	renderer *web.Renderer
	folder   *folder
	// origin is the scheme and host of the base URL, and root its path with no final slash. Either may be empty.
	origin, root string
	// samePage leads from the address of a page to another that shows the same.
	samePage map[string]string
}

// lookup has an address written too, and returns what is known of it.
type lookup func(address string) outcome

// write writes the file of an address. Page is the guess whether it gives HTML.
func (w *writer) write(ctx context.Context, address string, page bool, find lookup) (outcome, error) {
	if other := w.samePage[address]; other != "" {
		return w.writeRedirect(address, other, find)
	}
	answer, err := w.render(ctx, address, page, find)
	if err == nil && answer.Status == http.StatusOK && isHTML(answer) != page {
		page = !page
		answer, err = w.render(ctx, address, page, find)
	}
	switch {
	case err != nil:
		return outcome{}, err
	case answer.Status == http.StatusFound && page:
		return w.writeRedirect(address, answer.Header.Get("Location"), find)
	case answer.Status == http.StatusOK && !page:
		return w.writeFile(address, answer, find)
	case page && isHTML(answer) && (answer.Status == http.StatusOK || answer.Status == http.StatusMultipleChoices):
		file := fileOf(address, true)
		return outcomeOf(address, true), w.writePage(file, address, rootFrom(file), answer, find)
	}
	return outcome{}, nil
}

func isHTML(answer *web.Rendered) bool {
	return strings.HasPrefix(answer.Header.Get("Content-Type"), "text/html")
}

// render asks the portal. A page comes with links from the root, which writePage makes relative.
// Anything else cannot be rewritten, and so is given its links as they are to stand.
func (w *writer) render(ctx context.Context, address string, page bool, find lookup) (*web.Rendered, error) {
	if page {
		return w.renderer.Render(ctx, address, web.Links{Origin: w.absoluteRoot()})
	}
	root := w.rootFor(fileOf(address, false))
	links := web.Links{Base: w.root, Link: func(path string) string {
		switch {
		case strings.HasPrefix(address, "/api/"):
			return w.root + pageInJSON(path)
		case path == "":
			return strings.TrimSuffix(root, "/")
		}
		link, _ := follow(path, root, find)
		return link
	}}
	// No program follows a redirect that is written in HTML, so a file's old address gets a copy.
	for range maxRedirects {
		answer, err := w.renderer.Render(ctx, address, links)
		if err != nil || answer.Status != http.StatusFound {
			return answer, err
		}
		// Without the links, Location is an address of the portal.
		if answer, err = w.renderer.Render(ctx, address, web.Links{}); err != nil {
			return nil, err
		}
		address = answer.Header.Get("Location")
	}
	return &web.Rendered{Status: http.StatusLoopDetected}, nil
}

// rootFor returns the link to the root for a file that is no page, and may be read away from the export.
func (w *writer) rootFor(file string) string {
	if w.origin != "" {
		return w.absoluteRoot() + "/"
	}
	return rootFrom(file)
}

// absoluteRoot returns the base URL with no final slash, or "" if it has no host.
func (w *writer) absoluteRoot() string {
	if w.origin == "" {
		return ""
	}
	return w.origin + w.root
}

// follow returns the link, by way of a root, for one of the portal's links. It is "" if the export lacks the target.
func follow(link, root string, find lookup) (replacement, download string) {
	address, rest := splitLink(link)
	found := find(address)
	if found == (outcome{}) {
		return "", ""
	}
	return root + found.link + rest, found.download
}

// pageBuffers spares a copy of every page as garbage.
var pageBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (w *writer) writePage(file, address, root string, answer *web.Rendered, find lookup) error {
	path, _, _ := strings.Cut(address, "?")
	absolute := w.absoluteRoot() + "/"
	buffer := pageBuffers.Get().(*[]byte)
	defer pageBuffers.Put(buffer)
	head, rest := appendHead((*buffer)[:0], answer.Body, root, answer.Header.Get("Content-Security-Policy"))
	*buffer = appendRelinked(head, rest, func(link string) (string, string) {
		switch {
		case strings.HasPrefix(link, "?"):
			return follow(path+link, root, find)
		case strings.HasPrefix(link, "/") && !strings.HasPrefix(link, "//"):
			return follow(link, root, find)
		case w.origin != "" && strings.HasPrefix(link, absolute):
			// An author's link to something else on the same site stays as it is.
			if replacement, _ := follow(link[len(absolute)-1:], absolute, find); replacement != "" {
				return replacement, ""
			}
		}
		return link, ""
	})
	return w.folder.write(file, *buffer)
}

func (w *writer) writeRedirect(address, to string, find lookup) (outcome, error) {
	file := fileOf(address, true)
	link, _ := follow(to, rootFrom(file), find)
	if link == "" {
		link = rootFrom(file)
	}
	return outcomeOf(address, true), w.folder.write(file, redirectPage(link))
}

func (w *writer) writeFile(address string, answer *web.Rendered, find lookup) (outcome, error) {
	file, found := fileOf(address, false), outcomeOf(address, false)
	if _, params, err := mime.ParseMediaType(answer.Header.Get("Content-Disposition")); err == nil {
		found.download = params["filename"]
	} else if name := file[strings.LastIndexByte(file, '/')+1:]; strings.HasPrefix(file, "api/") && !strings.HasSuffix(name, ".json") {
		// A host takes a file with no extension for a download.
		found.download = name + ".json"
	}
	switch {
	case answer.Header.Get("Content-Type") != "image/svg+xml":
		return found, w.folder.stream(file, answer.WriteBody)
	case strings.HasPrefix(file, "files/"):
		return found, w.folder.write(file, inertSVG(answer.Body))
	}
	// A map puts the root before its links, and does not ask for each.
	root := w.rootFor(file)
	return found, w.folder.write(file, appendRelinked(nil, answer.Body, func(link string) (string, string) {
		if below, ok := strings.CutPrefix(link, root); ok {
			link, _ = follow("/"+below, root, find)
		}
		return link, ""
	}))
}
