// Package paging cuts long lists into pages, for HTML, JSON and search alike.
package paging

// Page is a stretch of a list.
type Page struct {
	// Offset counts the items before the page, and may lie past the end of the list.
	Offset int
	// Limit is the most items on the page, and Total the length of the list.
	Limit, Total int
}

// Numbered returns the page with a number, counted from 1, or the nearest one that exists.
func Numbered(number, limit, total int) Page {
	page := Page{Limit: limit, Total: total}
	page.Offset = (min(max(number, 1), page.Count()) - 1) * limit
	return page
}

// Cut returns at most limit items from an offset on.
func Cut[T any](items []T, offset, limit int) ([]T, Page) {
	page := Page{Offset: max(offset, 0), Limit: limit, Total: len(items)}
	return items[page.Start():page.End()], page
}

// Start is the index of the page's first item.
func (p Page) Start() int { return min(p.Offset, p.Total) }

// End is the index after the page's last item.
func (p Page) End() int { return min(p.Start()+p.Limit, p.Total) }

// HasNext reports whether items follow the page.
func (p Page) HasNext() bool { return p.End() < p.Total }

// Number counts the page from 1.
func (p Page) Number() int { return p.Offset/p.Limit + 1 }

// Count is the number of pages. An empty list has one.
func (p Page) Count() int { return max(1, (p.Total+p.Limit-1)/p.Limit) }
