// Package phrase words numbers, names and excerpts, the same on every page. It makes no HTML.
package phrase
