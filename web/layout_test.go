package web_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

const sprawling = `
-- mill.yaml --
asyncapi: 3.0.0
info: {title: org.example.windmills.maintenance, version: 1.0.0}
operations: {tell: {action: send, channel: {$ref: '#/channels/sails'}}}
channels:
  sails:
    address: sails
    description: |
      | Key | Value |
      | --- | --- |
      | Topic | sails |
    messages:
      SailInspectionRescheduledByMillwright:
        payload:
          type: object
          properties:
            place:
              type: string
              description: |
                For example:

                    mills/north-polder/the-old-miller/sails/second/lattice/bars/seventeenth/bolts/upper/washers/inner/marks
      Braked: {$ref: 'https://example.com/braked.yaml'}
`

func TestAwkwardContractsKeepTheLayout(t *testing.T) {
	portal := webtest.Serve(t, sprawling, web.Options{})
	const service = "/events/org-example-windmills-maintenance/"
	page := portal.Page(service + "sail-inspection-rescheduled-by-millwright")
	if title, _ := page.Find("h1").Html(); strings.TrimSpace(title) != strings.Join([]string{"Sail", "Inspection", "Rescheduled", "By", "Millwright"}, "<wbr/>") {
		t.Errorf("the title is %s", title)
	}
	page.Lacks("#promises dd")
	page.Has("#connection table", "Topic")
	portal.Page(service+"braked").Has("#fields", "The fields are not known", "https://example.com/braked.yaml")
	if got := portal.Page("/events").Texts("thead th"); !slices.Equal(got, []string{"Event", "Service", "Version", "Status"}) {
		t.Errorf("without owners the columns are %q", got)
	}

	tab := chromium.Open(t, portal.URL+service+"sail-inspection-rescheduled-by-millwright")
	for _, width := range []int{1440, 1000, 390} {
		tab.MustSetViewport(width, 900, 1, false)
		tab.CheckWidth()
	}
}

func TestLongNamespacesAndPathsKeepTheLayout(t *testing.T) {
	const folder = "services/north-polder/windmills/maintenance/src/main/resources/avro/inspections/"
	const record = `{"type": "record", "name": "SailTorn", "namespace": "org.example.polders.windmills.maintenance.inspections.sails.lattices", "fields": []}`
	portal := webtest.Serve(t, "-- "+folder+"SailTornEvent.avsc --\n"+record+"\n-- copy/"+folder+"SailTornEvent.avsc --\n"+record+"\n", web.Options{})
	portal.Page("/status").Has("#duplicates", "SailTornEvent.avsc")
	for _, path := range []string{"/status", "/e/SailTorn"} {
		tab := chromium.Open(t, portal.URL+path)
		for _, width := range []int{1440, 390} {
			tab.MustSetViewport(width, 900, 1, false)
			tab.CheckWidth()
		}
	}
}

func TestALongReasonForAnEmptySectionKeepsTheLayout(t *testing.T) {
	portal := webtest.Serve(t, `
-- mill.yaml --
asyncapi: 2.6.0
info: {title: Mill, version: 1.0.0}
channels: {sails: {subscribe: {message: {name: Torn, payload: {properties: {sail: {$ref: 'https://example.com/`+strings.Repeat("sails/", 20)+`'}}}}}}}
`, web.Options{})
	portal.Page("/events/mill/torn/build").Has("#test .empty", "sails/sails")
	tab := chromium.Open(t, portal.URL+"/events/mill/torn/build")
	tab.MustSetViewport(390, 900, 1, false)
	tab.CheckWidth()
}

func TestAGuideOfHeadingsAndListsReadsWell(t *testing.T) {
	portal := webtest.Serve(t, sprawling+"-- docs/oiling.md --\n# Oiling\n## Stop\n- Stop the sails\n- Set the brake\n\n#\n\n## Oil\n1. Oil the shaft\n", web.Options{})
	portal.Page("/docs").Has("main", "Stop the sails. Set the brake. Oil the shaft")
	if got := portal.Page("/docs/oiling").Texts(".prose h1, .prose h2, .prose h3, .prose h4"); !slices.Equal(got, []string{"Stop", "Oil"}) {
		t.Errorf("the headings are %q", got)
	}
}

func TestAWideTableInHTMLScrolls(t *testing.T) {
	table := "<table><tr>" + strings.Repeat("<td>millwright</td>", 20) + "</tr></table>\n\n"
	portal := webtest.Serve(t, sprawling+"-- docs/staff.md --\n# Staff\n\n"+table+"<details open>"+table+"</details>\n\n| a |\n| - |\n| b |\n", web.Options{})
	if got := portal.Page("/docs/staff").Find(".prose-table").Length(); got != 3 {
		t.Errorf("three tables have %d frames", got)
	}
	tab := chromium.Open(t, portal.URL+"/docs/staff")
	tab.MustSetViewport(390, 900, 1, false)
	tab.CheckWidth()
}
