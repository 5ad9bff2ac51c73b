package webtest

import (
	"time"

	"github.com/go-rod/rod"
)

// MustElement waits for the element of a selector, also across a navigation.
func (tab *Tab) MustElement(selector string) *rod.Element {
	tab.t.Helper()
	return tab.awaitElement(selector, func() (*rod.Element, error) { return tab.Element(selector) })
}

// MustElementR is MustElement for an element whose text matches a regular expression.
func (tab *Tab) MustElementR(selector, pattern string) *rod.Element {
	tab.t.Helper()
	return tab.awaitElement(selector+" with "+pattern, func() (*rod.Element, error) { return tab.ElementR(selector, pattern) })
}

// awaitElement asks again after an error, which is what Chromium answers if the page goes away during a question.
func (tab *Tab) awaitElement(what string, find func() (*rod.Element, error)) *rod.Element {
	tab.t.Helper()
	for {
		element, err := find()
		if err == nil {
			return element
		}
		if tab.GetContext().Err() != nil {
			tab.t.Fatalf("there is no %s: %v", what, err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}
