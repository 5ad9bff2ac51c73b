package feed

import (
	"encoding/xml"
	"time"
)

// AtomType is the media type of a Feed.
const AtomType = "application/atom+xml; charset=utf-8"

// Feed is a list of changes, the latest first. Every URL in it is absolute.
type Feed struct {
	// Key names it for good, whatever its address.
	Key                     string
	Title, Subtitle, Author string
	// URL is its own address, and PageURL that of the page that shows the same list.
	URL, PageURL string
	Updated      time.Time
	Items        []Item
}

// Item is one entry of a feed.
type Item struct {
	// Key names it for good, in whichever feed it appears.
	Key                string
	Title, Author, URL string
	Updated            time.Time
	Categories         []string
	// HTML is the entry's content.
	HTML string
}

// These follow RFC 4287. The feed libraries at hand allow a feed only one link,
// and a reader needs two: the feed's own, and its page.
type (
	atomFeed struct {
		XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
		atomHead
		Subtitle  string      `xml:"subtitle,omitempty"`
		Generator string      `xml:"generator"`
		Entries   []atomEntry `xml:"entry"`
	}
	atomEntry struct {
		atomHead
		Categories []atomCategory `xml:"category"`
		Content    atomContent    `xml:"content"`
	}
	atomHead struct {
		ID      string      `xml:"id"`
		Title   string      `xml:"title"`
		Updated time.Time   `xml:"updated"`
		Author  *atomPerson `xml:"author"`
		Links   []atomLink  `xml:"link"`
	}
	atomPerson struct {
		Name string `xml:"name"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr"`
		Type string `xml:"type,attr"`
		Href string `xml:"href,attr"`
	}
	atomCategory struct {
		Term string `xml:"term,attr"`
	}
	atomContent struct {
		Type string `xml:"type,attr"`
		Text string `xml:",chardata"`
	}
)

func newAtomHead(key, title, author, page string, updated time.Time) atomHead {
	head := atomHead{ID: "urn:uuid:" + uuid(key), Title: oneLine(title), Links: []atomLink{{"alternate", "text/html", page}}}
	if head.Updated = updated.UTC(); updated.IsZero() {
		head.Updated = time.Unix(0, 0).UTC()
	}
	if name := oneLine(author); name != "" {
		head.Author = &atomPerson{name}
	}
	return head
}

// Bytes returns the feed as an Atom document.
func (f Feed) Bytes() ([]byte, error) {
	document := atomFeed{atomHead: newAtomHead(f.Key, f.Title, f.Author, f.PageURL, f.Updated), Subtitle: f.Subtitle, Generator: "Eventbook"}
	document.Links = append(document.Links, atomLink{"self", "application/atom+xml", f.URL})
	for _, item := range f.Items {
		entry := atomEntry{atomHead: newAtomHead(item.Key, item.Title, item.Author, item.URL, item.Updated), Content: atomContent{"html", stripControl(item.HTML)}}
		for _, term := range item.Categories {
			entry.Categories = append(entry.Categories, atomCategory{term})
		}
		document.Entries = append(document.Entries, entry)
		// Commits need not be in the order of their clocks.
		if entry.Updated.After(document.Updated) {
			document.Updated = entry.Updated
		}
	}
	body, err := xml.MarshalIndent(document, "", "  ")
	return append([]byte(xml.Header), body...), err
}
