package webtest

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Crawl follows every link from a start that ends in a slash, and returns the
// size of each answer by its URL. It fails the test for an answer that is no
// success, a link that leaves the start's prefix, anything loaded from another
// host, an id used twice and a fragment that leads nowhere. Exits are
// the prefixes outside the start's that links may lead to.
func (p *Portal) Crawl(start string, exits ...string) map[string]int {
	p.t.Helper()
	c := crawl{Portal: p, prefix: start, exits: exits, queue: []string{start}, from: map[string]string{start: ""}, ids: map[string]map[string]bool{}}
	sizes := map[string]int{}
	for i := 0; i < len(c.queue); i++ {
		sizes[c.queue[i]] = c.visit(c.queue[i])
	}
	for _, link := range c.anchors {
		if ids, page := c.ids[link.to]; page && !ids[link.fragment] {
			p.t.Errorf("%s links to %s#%s, which is not there", link.from, link.to, link.fragment)
		}
	}
	return sizes
}

// linkSelector leaves out the banner of a preview, which is there to lead out of it.
const linkSelector = "a[href]:not(.banner a)"

type crawl struct {
	*Portal
	prefix string
	exits  []string
	queue  []string
	// from holds the first page that links to each URL.
	from    map[string]string
	ids     map[string]map[string]bool
	anchors []anchorLink
}

type anchorLink struct{ from, to, fragment string }

func (c *crawl) visit(at string) (size int) {
	res := c.Get(at)
	switch {
	case res.Status == http.StatusFound:
		c.follow(at, res.Header.Get("Location"))
	case res.Status != http.StatusOK:
		c.t.Errorf("%s links to %s, which answers %d", c.from[at], at, res.Status)
	case strings.HasPrefix(res.Header.Get("Content-Type"), "text/html"):
		c.read(at, res)
	}
	return len(res.Body)
}

func (c *crawl) read(at string, res *Response) {
	c.ids[at] = map[string]bool{}
	for _, id := range res.Attrs("[id]", "id") {
		if c.ids[at][id] {
			c.t.Errorf("%s uses the id %s twice", at, id)
		}
		c.ids[at][id] = true
	}
	for _, source := range append(res.Attrs("[src]", "src"), res.Attrs("link[rel=stylesheet], link[rel=icon]", "href")...) {
		if !c.follow(at, source) {
			c.t.Errorf("%s loads %s from another host", at, source)
		}
	}
	links := slices.Concat(res.Attrs(linkSelector, "href"), res.Attrs("form[action]:not([method=post])", "action"))
	// Filters combine in too many ways to try them all, so they are followed one deep.
	if strings.Contains(at, "?") {
		links = res.Attrs(linkSelector+":not([rel=nofollow])", "href")
	}
	for _, link := range links {
		c.follow(at, link)
	}
}

// follow queues a link, and reports whether it stays on this host.
func (c *crawl) follow(at, link string) bool {
	base, _ := url.Parse(at)
	target, err := base.Parse(link)
	if err != nil {
		c.t.Errorf("%s has a link that cannot be read: %v", at, err)
		return true
	}
	if target.Scheme != "" || target.Host != "" {
		return false
	}
	to := target.RequestURI()
	if slices.ContainsFunc(c.exits, func(exit string) bool { return strings.HasPrefix(to, exit) }) {
		return true
	}
	if !strings.HasPrefix(to, c.prefix) {
		c.t.Errorf("%s links to %s, outside %s", at, to, c.prefix)
	}
	if target.Fragment != "" {
		c.anchors = append(c.anchors, anchorLink{at, to, target.Fragment})
	}
	if _, known := c.from[to]; !known {
		c.from[to], c.queue = at, append(c.queue, to)
	}
	return true
}
