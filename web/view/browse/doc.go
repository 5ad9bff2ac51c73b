// Package browse shows the home page, search, the lists of a catalog and the pages of what
// they list, apart from events.
package browse
