package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

func resourcePage(folder, id, more string) string {
	return fmt.Sprintf("-- %s/%s/index.mdx --\n---\nid: %[2]s\nversion: 1.0.0\n%s\n---\n", folder, id, more)
}

func TestADomainShowsItsSubdomains(t *testing.T) {
	// Port holds Quays and lists Tugs, which lists Port in turn.
	archive := resourcePage("domains", "Port", "domains: [{id: Tugs}]") + resourcePage("domains", "Tugs", "domains: [{id: Port}]") +
		resourcePage("domains/Port/subdomains", "Quays", "") + resourcePage("domains/Tugs/services", "Towing", "")
	for i := range 7 {
		archive += resourcePage("domains/Port/services", fmt.Sprint("Office", i), "") + resourcePage("domains/Port/subdomains/Quays/services", fmt.Sprint("Crane", i), "")
	}
	portal := webtest.Serve(t, archive, web.Options{})
	port := portal.Page("/domains/port")
	if got := port.Attrs("#subdomains .cards a", "href"); !slices.Equal(got, []string{"/domains/quays", "/domains/tugs"}) {
		t.Errorf("the subdomains are %q", got)
	}
	port.Has("#map svg", "Quays", "Tugs")
	port.Has("#map svg a[href='/map?domain=port&in=port']", "7 services")
	portal.Page("/map?domain=port&in=port").Has("svg", "Office0")
	portal.Page("/domains").Has(".cards", "2 subdomains · 15 services", "in Port · 7 services")
	tugs := portal.Page("/domains/tugs")
	tugs.Has("main header a[href='/domains/port']", "Port")
	tugs.Lacks("#subdomains")
}

func TestProgramsAreToldOfSubdomains(t *testing.T) {
	portal := webtest.Serve(t, resourcePage("domains", "Port", "")+resourcePage("domains/Port/subdomains", "Quays", "")+
		resourcePage("domains/Port/subdomains/Quays/services", "Crane", "sends: [{id: Lifted}]")+
		resourcePage("domains/Port/subdomains/Quays/services/Crane/events", "Lifted", ""), web.Options{})
	tool := func(name, arguments string) *webtest.Response {
		call := fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": %q, "arguments": %s}}`, name, arguments)
		return portal.Do(http.MethodPost, "/mcp", call, "Content-Type: application/json", "Accept: application/json, text/event-stream")
	}
	for want, got := range map[string]*webtest.Response{
		`"subdomains": [ "quays" ]`:          portal.Get("/api/v1/domains/port"),
		`"parent": "port", "subdomains": []`: portal.Get("/api/v1/catalog"),
		`"context": "1 service"`:             portal.Get("/api/v1/search?q=kind:domain+Port"),
		"in Port · 1 service":                tool("search", `{"query": "Quays"}`),
		"Domain: Quays, in Port":             tool("get_event", `{"event": "Lifted"}`),
		"Quays, in Port":                     portal.Get("/services/crane.md"),
	} {
		if !strings.Contains(strings.Join(strings.Fields(got.Body), " "), want) {
			t.Errorf("want %s in\n%s", want, got.Body)
		}
	}
}
