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

func (tab *Tab) awaitElement(what string, find func() (*rod.Element, error)) (element *rod.Element) {
	tab.t.Helper()
	tab.poll("there is no "+what, func() (found bool, err error) {
		element, err = find()
		return err == nil, err
	})
	return element
}

// poll asks until the answer is yes, and fails the test when the tab's time is up. An error
// does not end it, since that is what Chromium answers if the page goes away during a question.
func (tab *Tab) poll(failure string, ask func() (bool, error)) {
	tab.t.Helper()
	for {
		yes, err := ask()
		if yes {
			return
		}
		if tab.GetContext().Err() != nil {
			tab.t.Fatalf("%s (%v)", failure, err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}
