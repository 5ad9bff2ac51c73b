package api

import (
	"cmp"
	"maps"
	"net/url"
	"strconv"

	"eventbook/catalog/support/paging"
)

// The number of items in a page of a list, by default and at most.
const (
	DefaultLimit = 100
	MaxLimit     = 1000
)

// List is one page of a list. Next is the URL of the following page, or null.
type List[V any] struct {
	Total  int     `json:"total"`
	Offset int     `json:"offset"`
	Limit  int     `json:"limit"`
	Next   *string `json:"next"`
	Items  []V     `json:"items"`
	// Notices says what is out of date or may be lacking.
	Notices []Caveat `json:"notices,omitempty"`
}

// NewList returns the page that a query, which has passed Check, asks for of the list at a path.
func NewList[T, V any](items []T, view func(T) V, path string, query url.Values) List[V] {
	offset, _ := strconv.Atoi(query.Get("offset"))
	limit, _ := strconv.Atoi(query.Get("limit"))
	shown, page := paging.Cut(items, offset, cmp.Or(limit, DefaultLimit))
	list := List[V]{Total: page.Total, Offset: page.Offset, Limit: page.Limit, Items: mapSlice(shown, view)}
	if page.HasNext() {
		next := url.Values{}
		maps.Copy(next, query)
		next.Set("offset", strconv.Itoa(page.End()))
		list.Next = new(path + "?" + next.Encode())
	}
	return list
}
