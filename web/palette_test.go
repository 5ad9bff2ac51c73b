package web_test

import (
	"net/url"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestSearchingByKeyboard(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{BaseURL: &url.URL{Path: "/portal/"}})
	tab := chromium.Open(t, portal.URL+"/portal/events/doors/tell")
	tab.KeyActions().Press(input.ControlLeft).Type('k').MustDo()
	tab.MustInsertText("book")
	tab.Until(`document.querySelectorAll("[role=option]").length > 1`)
	tab.Keyboard.MustType(input.ArrowDown)
	tab.Until(`document.activeElement.getAttribute("aria-activedescendant") === document.querySelector("[role=option]:nth-child(2)[aria-selected=true]").id`)
	tab.CheckAccessibility()
	tab.Keyboard.MustType(input.Escape)
	tab.Until(`!document.getElementById("palette").open`)

	// Enter comes before the answer does.
	tab.Keyboard.MustType('/')
	tab.MustInsertText("fine paid")
	tab.Keyboard.MustType(input.Enter)
	tab.Until(`location.pathname === "/portal/events/reminders/fine-paid"`)
}

func TestPaletteOpensAgainAtOnce(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	tab := chromium.Open(t, portal.URL+"/events/doors/tell")
	opened := tab.MustEval(`() => {
		const palette = document.getElementById("palette");
		palette.showModal();
		palette.close();
		document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "/", bubbles: true}));
		return palette.open;
	}`)
	if !opened.Bool() {
		t.Error("a slash just after the palette has closed does not open it")
	}
}
