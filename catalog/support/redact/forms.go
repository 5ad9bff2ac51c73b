package redact

import (
	"regexp"
	"strings"
	"unicode"
)

// fixedForms match the credentials that are neither a URL's user nor a parameter. The
// group is the secret, and a text without the mark cannot match.
var fixedForms = []struct {
	mark    string
	pattern *regexp.Regexp
}{
	{"uthorization: ", regexp.MustCompile(`[Aa]uthorization: +(?:Bearer|Basic|Token) +([\w.~+/=-]+)`)},
	{"curl ", regexp.MustCompile(`curl (?:.*? )??(?:-u|--user) +["']?[\w.@-]*:([^\s"'\x60]+)`)},
	{"/services/T", regexp.MustCompile(`/services/T[A-Z0-9]+/B[A-Z0-9]+/(\w+)`)},
	{"/api/webhooks/", regexp.MustCompile(`/api/webhooks/\d{15,}/([\w-]+)`)},
	{"/IncomingWebhook/", regexp.MustCompile(`/IncomingWebhook/([\w/-]+)`)},
}

func hasFixedFormMark(text string) bool {
	for _, form := range fixedForms {
		if strings.Contains(text, form.mark) {
			return true
		}
	}
	return false
}

// findFixedForms finds the credentials in a pasted HTTP request, and in the
// URL of a webhook of Slack, Discord or Microsoft Teams.
func findFixedForms(text string) []Edit {
	var edits []Edit
	for _, form := range fixedForms {
		if !strings.Contains(text, form.mark) {
			continue
		}
		for _, match := range form.pattern.FindAllStringSubmatchIndex(text, -1) {
			if value := text[match[2]:match[3]]; IsSecret(value, Prose) && looksGenerated(value) {
				edits = append(edits, Edit{match[2], match[3], Hidden})
			}
		}
	}
	return edits
}

// looksGenerated tells a value such as k7Qz from a word, a number or the name of a variable.
func looksGenerated(value string) bool {
	return strings.ContainsFunc(value, unicode.IsDigit) && strings.ContainsFunc(value, unicode.IsLetter)
}
