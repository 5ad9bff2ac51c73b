package web_test

import (
	"slices"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

const namesakes = `-- avro/old/torn.avsc --
{"type": "record", "name": "SackTorn", "namespace": "mill", "fields": [{"name": "kg", "type": "int"}]}
-- avro/trial/torn.avsc --
{"type": "record", "name": "SackTorn", "namespace": "mill", "fields": [{"name": "kg", "type": "long"}]}
-- avro/filled.avsc --
{"type": "record", "name": "SackFilled", "namespace": "mill", "fields": [{"name": "kg", "type": "int"}]}
-- bakery.yaml --
asyncapi: 3.0.0
info: {title: Bakery, version: 1.0.0}
operations:
  tell: {action: send, channel: {$ref: '#/channels/loaves'}}
  hear: {action: receive, channel: {$ref: '#/channels/stalls'}}
channels:
  loaves:
    address: loaves
    messages:
      RyeBaked: {title: Baked, payload: {type: string}}
      SpeltBaked: {title: Baked, payload: {type: integer}}
      LoafSold: {title: Sold, payload: {type: string}}
  stalls: {$ref: 'market.yaml#/channels/stalls'}
-- market.yaml --
asyncapi: 3.0.0
info: {title: Market, version: 1.0.0}
operations: {tell: {action: send, channel: {$ref: '#/channels/stalls'}}}
channels:
  stalls: {address: stalls, messages: {StallSold: {title: Sold, payload: {type: string}}}}
`

func TestListsTellNamesakesApart(t *testing.T) {
	portal := webtest.Serve(t, namesakes, web.Options{})
	for _, each := range []struct {
		path, part string
		want       []string
	}{
		{"/events", "main", []string{"RyeBaked", "SpeltBaked", "old", "trial"}},
		{"/fields/kg", "main", []string{"old", "trial"}},
		{"/services/mill", "main", []string{"old", "trial"}},
		{"/events/mill/sack-filled", ".side", []string{"old", "trial"}},
		// The side bar has no column for the service.
		{"/services/bakery", ".side", []string{"Bakery", "Market", "RyeBaked", "SpeltBaked"}},
	} {
		got := portal.Page(each.path).Texts(each.part + " .distinction")
		if slices.Sort(got); !slices.Equal(got, each.want) {
			t.Errorf("%s of %s tells events apart by %q, want %q", each.part, each.path, got, each.want)
		}
	}
	portal.Page("/services/bakery").Has("#map svg", "RyeBaked", "SpeltBaked")
}

func TestFlowsAndConnectionsTellNamesakesApart(t *testing.T) {
	portal := webtest.Serve(t, namesakes+`-- shop.yaml --
asyncapi: 3.0.0
info: {title: Shop, version: 1.0.0}
operations: {hear: {action: receive, channel: {$ref: 'bakery.yaml#/channels/loaves'}}}
-- flows/day.md --
---
title: A day
flow:
  - branches:
      - {when: rye, steps: [bakery/rye-baked]}
      - {when: spelt, steps: [bakery/spelt-baked]}
  - bakery/loaf-sold
  - market/stall-sold
---
`, web.Options{})
	flow := portal.Page("/flows/a-day")
	flow.Has("#steps", "Baked RyeBaked · from Bakery", "Baked SpeltBaked · from Bakery", "Sold from Bakery", "Sold from Market")
	flow.Lacks("#manual")
	flow.Has("#sequence svg", "RyeBaked", "SpeltBaked")
	for path, want := range map[string][]string{"/map": {"Bakery", "RyeBaked", "SpeltBaked", "Market"}, "/events/bakery/loaf-sold": {"RyeBaked", "SpeltBaked", "Market"}} {
		if got := portal.Page(path).Texts(".connections .distinction"); !slices.Equal(got, want) {
			t.Errorf("%s tells events apart by %q, want %q", path, got, want)
		}
	}
}
