package webtest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

// Response is a whole answer, with assertions by CSS selector.
type Response struct {
	Status int
	Header http.Header
	Body   string

	t        testing.TB
	path     string
	document *goquery.Document
}

// Find returns the elements that match a selector.
func (r *Response) Find(selector string) *goquery.Selection {
	r.t.Helper()
	if r.document == nil {
		var err error
		if r.document, err = goquery.NewDocumentFromReader(strings.NewReader(r.Body)); err != nil {
			r.t.Fatal(err)
		}
		// A reader sees a gap between cells and blocks, where the markup has none.
		r.document.Find("th, td, dt, dd, li, p, div, h1, h2, h3").AppendHtml(" ")
	}
	return r.document.Find(selector)
}

// Texts returns the text of each matching element, with single spaces.
func (r *Response) Texts(selector string) []string {
	return r.Find(selector).Map(func(_ int, s *goquery.Selection) string {
		return strings.Join(strings.Fields(s.Text()), " ")
	})
}

// Text returns the text of all matching elements.
func (r *Response) Text(selector string) string { return strings.Join(r.Texts(selector), " ") }

// Attrs returns an attribute of each matching element.
func (r *Response) Attrs(selector, name string) []string {
	return r.Find(selector).Map(func(_ int, s *goquery.Selection) string { return s.AttrOr(name, "") })
}

// Has checks that something matches the selector, and that its text holds each of the texts.
func (r *Response) Has(selector string, texts ...string) {
	r.t.Helper()
	if r.Find(selector).Length() == 0 {
		r.t.Errorf("%s: nothing matches %s", r.path, selector)
		return
	}
	got := r.Text(selector)
	for _, text := range texts {
		if !strings.Contains(got, text) {
			r.t.Errorf("%s: %s reads %q, want %q in it", r.path, selector, got, text)
		}
	}
}

// Lacks checks that nothing matches the selector.
func (r *Response) Lacks(selector string) {
	r.t.Helper()
	if r.Find(selector).Length() > 0 {
		r.t.Errorf("%s: %s is there, and reads %q", r.path, selector, r.Text(selector))
	}
}

// RedirectsTo checks that the answer is a redirect to a location.
func (r *Response) RedirectsTo(location string) {
	r.t.Helper()
	if got := r.Header.Get("Location"); r.Status/100 != 3 || got != location {
		r.t.Errorf("%s: status %d to %q, want a redirect to %q", r.path, r.Status, got, location)
	}
}
