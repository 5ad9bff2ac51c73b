package wording

import (
	"net/url"
	"strings"
)

// WebURL returns a text if it is a web address, and else "".
func WebURL(text string) string {
	if u, err := url.Parse(text); err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" {
		return text
	}
	return ""
}

// ShortURL returns a web address as people say it, and any other text as it is.
func ShortURL(text string) string {
	if WebURL(text) == "" {
		return text
	}
	_, rest, _ := strings.Cut(text, "://")
	return strings.TrimSuffix(strings.TrimPrefix(rest, "www."), "/")
}

// LinkLabel returns the label for a web address, and any other text as it is.
func LinkLabel(text, label string) string {
	if WebURL(text) == "" {
		return text
	}
	return label
}
