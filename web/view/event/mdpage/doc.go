// Package mdpage writes events, services and the catalog's index as Markdown, for programs
// and language models.
package mdpage
