// Package wording words numbers, names and excerpts, the same on every page. It makes no HTML.
package wording
