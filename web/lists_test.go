package web_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

const bareSchemas = `-- mill/filled.avsc --
{"type": "record", "name": "SackFilled", "namespace": "mill", "fields": [{"name": "kg", "type": "int"}]}
-- mill/torn.avsc --
{"type": "record", "name": "SackTorn", "namespace": "mill", "fields": [{"name": "kg", "type": "int"}]}
`

func TestListsLeaveOutEmptyColumns(t *testing.T) {
	portal := webtest.Serve(t, bareSchemas, web.Options{})
	for path, want := range map[string][]string{
		"/events":        {"Event", "Service", "Status"},
		"/services":      {"Service", "Defines"},
		"/services/mill": {"Event", "Status"},
	} {
		if got := portal.Page(path).Texts("thead th"); !slices.Equal(got, want) {
			t.Errorf("%s has the columns %q, want %q", path, got, want)
		}
	}
	portal.Page("/map").Has(".empty", "No contract names a subscriber yet")
}

func TestAVersionOfOneNumberDoesNotReadAsACount(t *testing.T) {
	portal := webtest.Serve(t, bareSchemas+`-- eventbook.yaml --
events: {SackFilled: {version: '2'}, SackTorn: {version: 1.4.0}}
`, web.Options{})
	if got := portal.Page("/events").Texts("td.version"); !slices.Equal(got, []string{"v2", "1.4.0"}) {
		t.Errorf("the versions are %q", got)
	}
}

func TestAChannelHasTheRetentionOfAllItsEvents(t *testing.T) {
	for torn, want := range map[string]string{"7 days": "7 days", "3 days": "not stated for the whole channel"} {
		portal := webtest.Serve(t, bareSchemas+`-- eventbook.yaml --
events:
  SackFilled: {channel: sacks, retention: 7 days}
  SackTorn: {channel: sacks, retention: `+torn+"}\n", web.Options{})
		portal.Page("/channels/sacks").Has(".overview", "Retention "+want)
	}
}

func TestTheFirstValidExampleIsUnfolded(t *testing.T) {
	portal := webtest.Serve(t, bareSchemas+`-- mill/examples/SackFilled/a-wrong.json --
{"kg": "heavy"}
-- mill/examples/SackFilled/b-right.json --
{"kg": 25}
`, web.Options{})
	if got := portal.Page("/events/mill/sack-filled").Texts(".example[open] b"); !slices.Equal(got, []string{"b-right"}) {
		t.Errorf("the unfolded examples are %q", got)
	}
}

func TestAServiceCountsTheChannelsThatItDoesNotName(t *testing.T) {
	portal := webtest.Serve(t, `-- mill.yaml --
asyncapi: 2.6.0
info: {title: Mill, version: 1.0.0}
channels:
  north: &sacks {subscribe: {message: {$ref: '#/components/messages/SackFilled'}}}
  south: *sacks
  west: *sacks
components: {messages: {SackFilled: {payload: {type: string}}}}
`, web.Options{})
	portal.Page("/services/mill").Has(".carriages", "north", "south", "and 1 more")
}

func TestALongDescriptionOfAChannelFollowsItsEvents(t *testing.T) {
	page := webtest.Serve(t, `-- mill.yaml --
asyncapi: 2.6.0
info: {title: Mill, version: 1.0.0}
channels:
  sacks:
    description: `+strings.Repeat("Sacks go by. ", 80)+`The end.
    subscribe: {message: {name: SackFilled}}
`, web.Options{}).Page("/channels/sacks")
	page.Has(".lead", "Sacks go by.", "More")
	page.Has("#events ~ #about", "The end.")
}

func TestAChannelOfAnEventCatalogNamesItsParties(t *testing.T) {
	portal := webtest.Serve(t, `-- eventcatalog.config.js --
export default {}
-- channels/sacks/index.mdx --
---
{id: sacks, name: Sacks, version: 1.0.0, summary: All sacks go by here}
---
None is kept.
-- events/SackFilled/index.mdx --
---
{id: SackFilled, name: Sack filled, version: 1.0.0, channels: [{id: sacks}]}
---
-- services/mill/index.mdx --
---
{id: mill, name: Mill, version: 1.0.0, sends: [{id: SackFilled}]}
---
-- services/bakery/index.mdx --
---
{id: bakery, name: Bakery, version: 1.0.0, receives: [{id: SackFilled}]}
---
`, web.Options{})
	portal.Page("/channels/sacks").Has(".overview", "Mill", "Bakery")
	portal.Page("/channels").Has(".summary", "All sacks go by here. None is kept.")
}
