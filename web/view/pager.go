package view

import (
	"maps"
	"net/url"
	"strconv"

	"eventbook/catalog/support/paging"
)

// Pager is a paging.Page as people count, with the links to its neighbours.
type Pager struct {
	// Number counts from 1, up to Last.
	Number, Last int
	// From and To are the positions of the page's items among Total, from 1.
	From, To, Total int
	// Fragment, unless empty, is the id of the section that holds the list.
	Fragment string
	query    url.Values
}

// NewPager returns the page of a list that the query's "page" asks for, or the nearest one.
func NewPager(total, size int, query url.Values) Pager {
	number, _ := strconv.Atoi(query.Get("page"))
	page := paging.Numbered(number, size, total)
	return Pager{Number: page.Number(), Last: page.Count(), From: page.Start() + 1, To: page.End(), Total: total, query: query}
}

// Paginate returns the items on the page that the query asks for.
func Paginate[T any](items []T, size int, query url.Values) ([]T, Pager) {
	pager := NewPager(len(items), size, query)
	return items[pager.From-1 : pager.To], pager
}

// link leads to another page of the same list, with the same filters.
func (g Pager) link(number int) string {
	query := url.Values{}
	maps.Copy(query, g.query)
	query.Set("page", strconv.Itoa(number))
	return (&url.URL{RawQuery: query.Encode(), Fragment: g.Fragment}).String()
}

// Paged returns a list's filters, with the page that a query asks for.
func Paged(scope, query url.Values) url.Values {
	both := maps.Clone(scope)
	both.Set("page", query.Get("page"))
	return both
}
