package webtest

import (
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// maxTabs is how often a patient user presses Tab on the way to one thing.
const maxTabs = 45

// TabTo presses Tab until the focus is on an element that matches a selector.
func (tab *Tab) TabTo(selector string) {
	tab.t.Helper()
	for range maxTabs {
		tab.Keyboard.MustType(input.Tab)
		if tab.MustEval(`(selector) => document.activeElement.matches(selector)`, selector).Bool() {
			return
		}
	}
	tab.t.Fatalf("%d presses of Tab do not reach %s", maxTabs, selector)
}

// Press uses an element by keyboard alone.
func (tab *Tab) Press(selector string) {
	tab.t.Helper()
	tab.TabTo(selector)
	tab.Keyboard.MustType(input.Enter)
}

// Tap uses an element with a pointer, and so needs it to be in sight and uncovered.
func (tab *Tab) Tap(selector string) {
	tab.t.Helper()
	tab.MustElement(selector).MustClick()
}

// LeaveBy runs a script that leads to another page. It starts once Chromium has
// answered, since an answer is lost if its page has gone by then.
func (tab *Tab) LeaveBy(script string) {
	tab.t.Helper()
	tab.MustEval("() => { setTimeout(() => " + script + ", 100) }")
}

// CheckWidth fails the test if the page scrolls sideways, or its content runs out of its column.
func (tab *Tab) CheckWidth() {
	tab.t.Helper()
	over := tab.MustEval(`() => document.fonts.ready.then(() =>
		Math.max(...[document.documentElement, document.querySelector("main")].map((e) => e.scrollWidth - e.clientWidth)))`).Int()
	if over > 0 {
		tab.t.Errorf("%s is %d px too wide", tab.MustInfo().URL, over)
	}
}

// Printed returns the text that is on paper. The tab keeps the styles of print.
func (tab *Tab) Printed() string {
	tab.t.Helper()
	// This is the width of A4 within the margins.
	tab.MustSetViewport(688, 1000, 1, false)
	if err := (proto.EmulationSetEmulatedMedia{Media: "print"}).Call(tab); err != nil {
		tab.t.Fatal(err)
	}
	tab.MustEval(`() => dispatchEvent(new Event("beforeprint"))`)
	tab.CheckWidth()
	return tab.MustEval(`() => document.body.innerText.replace(/\s+/g, " ")`).Str()
}
