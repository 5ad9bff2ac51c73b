package export_test

import (
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"eventbook/catalog/source"
	"eventbook/catalog/source/tree"
	"eventbook/web/export"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// chromium is the one browser of this package's tests.
var chromium webtest.Chromium

func TestMain(m *testing.M) {
	defer chromium.Close()
	m.Run()
}

// loadDir reads a folder, with its history.
func loadDir(t testing.TB, dir string) *live.Site {
	t.Helper()
	folder, err := tree.OpenFolder(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	files, err := folder.Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	sources := source.New(t.Context(), folder, source.Options{})
	defer sources.Close()
	sources.Configure(files)
	return loadView(t, sources.View(files))
}

func loadFS(t testing.TB, fsys fs.FS) *live.Site {
	t.Helper()
	files, err := tree.FS(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return loadView(t, source.Alone(files))
}

func loadView(t testing.TB, view *source.View) *live.Site {
	t.Helper()
	site, err := live.LoadOnce(t.Context(), view, live.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return site
}

// exported is an export on disk.
type exported struct {
	t   testing.TB
	dir string
}

// write exports a site, to a new folder unless the options name one.
func write(t testing.TB, site *live.Site, options export.Options) exported {
	t.Helper()
	if options.Folder == "" {
		options.Folder = filepath.Join(t.TempDir(), "site")
	}
	options.Today, options.Logger = webtest.Today, slog.New(slog.NewTextHandler(t.Output(), nil))
	if _, err := export.Write(t.Context(), site, options); err != nil {
		t.Fatal(err)
	}
	return exported{t, options.Folder}
}

func (e exported) has(file string) bool {
	_, err := os.Stat(filepath.Join(e.dir, file))
	return err == nil
}

func (e exported) read(file string) string {
	e.t.Helper()
	content, err := fs.ReadFile(os.DirFS(e.dir), file)
	if err != nil {
		e.t.Fatal(err)
	}
	return string(content)
}

// holds fails the test unless a file has each of some texts.
func (e exported) holds(file string, texts ...string) {
	e.t.Helper()
	content := e.read(file)
	for _, text := range texts {
		if !strings.Contains(content, text) {
			e.t.Errorf("%s lacks %q: %.400s", file, text, content)
		}
	}
}

// files returns the content of every file.
func (e exported) files() map[string]string {
	e.t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(e.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = e.read(name)
		}
		return err
	})
	if err != nil {
		e.t.Fatal(err)
	}
	return files
}

var (
	markdownLink = regexp.MustCompile(`\]\(<?([^\s<>)]+)`)
	xmlLink      = regexp.MustCompile(`href=(?:"|&#34;)(.*?)(?:"|&#34;)`)
	jsonLink     = regexp.MustCompile(`"(?:url|\w+Url)": "(/[^"]*)"`)
	searchLink   = regexp.MustCompile(`"link":"([^"]*)"`)
	// linkPatterns finds the links in a file that is no page, by its extension.
	linkPatterns = map[string]*regexp.Regexp{".md": markdownLink, ".txt": markdownLink, ".atom": xmlLink, ".svg": xmlLink, ".yaml": regexp.MustCompile(`url: (\S+)`)}
)

// checkLinks fails the test for a link in any file that leads to no file or to no anchor, were the export
// at the base URL, and for a page that offers what needs a server.
func (e exported) checkLinks() {
	e.t.Helper()
	root, _ := url.Parse(base)
	files, links, ids := e.files(), map[string][]string{}, map[string]map[string]bool{}
	for name, content := range files {
		if path.Ext(name) == ".html" {
			links[name], ids[name] = e.readPage(name, content)
		} else {
			links[name] = linksInData(root, name, content)
		}
	}
	for name, all := range links {
		from := root.ResolveReference(&url.URL{Path: "./" + name})
		for _, link := range all {
			to, err := from.Parse(link)
			if err != nil || to.Host != root.Host {
				continue
			}
			file, below := strings.CutPrefix(to.Path, root.Path)
			if _, isFile := files[file]; !isFile {
				file = path.Join(file, "index.html")
			}
			if _, isFile := files[file]; !isFile || !below {
				e.t.Errorf("%s links to %s, which is not there", name, link)
			} else if to.Fragment != "" && ids[file] != nil && !ids[file][to.Fragment] && !strings.Contains(files[file], "<title>Redirecting") {
				e.t.Errorf("%s links to %s, which lacks that anchor", name, link)
			}
		}
	}
}

// linksInData returns the links of a file that is no page.
func linksInData(root *url.URL, name, content string) (links []string) {
	switch pattern := linkPatterns[path.Ext(name)]; {
	case strings.HasPrefix(name, "search/items/"):
		links = []string{root.Path + searchLink.FindStringSubmatch(content)[1]}
	case strings.HasPrefix(name, "api/"):
		for _, match := range jsonLink.FindAllStringSubmatch(content, -1) {
			// Without a base URL, these start from the export's root.
			links = append(links, root.Path+strings.TrimPrefix(strings.TrimPrefix(match[1], root.Path), "/"))
		}
	case !strings.HasPrefix(name, "files/") && pattern != nil:
		for _, match := range pattern.FindAllStringSubmatch(content, -1) {
			links = append(links, strings.ReplaceAll(match[1], "&amp;", "&"))
		}
	}
	return links
}

func (e exported) readPage(name, content string) (links []string, ids map[string]bool) {
	e.t.Helper()
	page, err := goquery.NewDocumentFromReader(strings.NewReader(content))
	if err != nil {
		e.t.Fatal(err)
	}
	// A name or a verdict still says something when it has lost its link. A button does not.
	for _, broken := range page.Find("form[method=post], [data-unlinked]:not(a), .button[data-unlinked], #side [data-unlinked], .links [data-unlinked]").EachIter() {
		html, _ := goquery.OuterHtml(broken)
		e.t.Errorf("%s offers what needs a server: %.200s", name, html)
	}
	ids = map[string]bool{}
	for _, element := range page.Find("[id], [href], [src], [action]").EachIter() {
		ids[element.AttrOr("id", "")] = true
		for _, attribute := range []string{"href", "src", "action"} {
			if link, has := element.Attr(attribute); has {
				links = append(links, link)
			}
		}
	}
	return links, ids
}

func mustURL(t testing.TB, text string) *url.URL {
	t.Helper()
	parsed, err := url.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}
