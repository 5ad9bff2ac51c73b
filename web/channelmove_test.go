package web_test

import (
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

// gaugeOnTwoChannels sends one event on an old channel and a new one, each of which has a subscriber.
func gaugeOnTwoChannels(old string) string {
	subscriber := func(title, address string) string {
		return "-- " + title + ".yaml --\nasyncapi: 2.6.0\ninfo: {title: " + title + ", version: 1.0.0}\n" +
			"channels: {" + address + ": {publish: {message: {name: TideTurned}}}}\n"
	}
	return subscriber("Pilot", "tides") + subscriber("Tug", "tides.v2") + `-- gauge.yaml --
asyncapi: 2.6.0
info: {title: Gauge, version: 1.0.0}
components: {messages: {TideTurned: {payload: {properties: {height: {type: number}, gauge: {type: string}}}}}}
channels:
` + old + "  tides.v2: {subscribe: {message: {$ref: '#/components/messages/TideTurned'}}}\n"
}

func oldChannel(contract string) string {
	return "  tides: {x-contract: {" + contract + "}, subscribe: {message: {$ref: '#/components/messages/TideTurned'}}}\n"
}

func TestAnEventOutlivesTheChannelThatItLeaves(t *testing.T) {
	portal := webtest.Serve(t, gaugeOnTwoChannels(oldChannel("deprecation: {sunset: 2099-06-30}")), web.Options{})
	const turned = "/events/gauge/tide-turned"
	page := portal.Page(turned)
	page.Lacks(".title-row .badge.deprecated")
	page.Has("#connection .lifecycle", "30 June 2099", "Use tides.v2.")
	rendered(t, portal, turned+".md").Has("body", "30 June 2099")
	portal.Page("/api/v1"+turned).Has("body", `"status": "active"`, `"status": "deprecated"`)
	portal.Page(turned+"/build?file=asyncapi3").Has("main", "address: tides.v2")
	portal.Page("/deprecations").Has("main", "TideTurned on tides", "Pilot")
	portal.Page("/api/v1/deprecations?subscriber=pilot").Has("body", `"channel": "tides"`, `"standing": "staying"`)
	if listed := portal.Page("/api/v1/deprecations?subscriber=tug").Text("body"); strings.Contains(listed, "tides") {
		t.Errorf("Tug is told to move: %s", listed)
	}
}

func TestOnlyThoseOnARetiredChannelAreWarned(t *testing.T) {
	portal := webtest.Serve(t, gaugeOnTwoChannels(oldChannel("deprecation: {sunset: 2020-06-30}")), web.Options{})
	findings := portal.Page("/api/v1/findings?rule=retired-in-use").Text("body")
	if !strings.Contains(findings, "Pilot still receives TideTurned on tides,") || strings.Contains(findings, "Tug") {
		t.Errorf("the findings are %s", findings)
	}
}
