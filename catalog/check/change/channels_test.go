package change_test

import (
	"fmt"
	"testing"

	"eventbook/catalog/load/loadtest"
)

// onTwoChannels sends one event to two addresses.
func onTwoChannels(t *testing.T) string {
	return edited(t, depot, "operations:\n", `  sights:
    address: depot.sights
    #second
    messages: {scanned: {$ref: '#/channels/scans/messages/scanned'}}
operations:
`) + "  show: {action: send, channel: {$ref: '#/channels/sights'}}\n"
}

func TestAChannelsLifecycleIsItsOwn(t *testing.T) {
	subscribers := subscriber("billing", "", "{name: ParcelScanned}") +
		edited(t, subscriber("stats", "", "{name: ParcelScanned}"), "depot.scans.{site}", "depot.sights")
	const coming, past = "x-contract: {deprecation: {sunset: 2099-01-01}}", "x-contract: {deprecation: {sunset: 2020-01-01}}"
	both := onTwoChannels(t)
	for name, test := range map[string]struct{ before, after, want string }{
		"the first is deprecated":  {both, edited(t, both, "#channel", coming), "[deprecated passes [billing]]"},
		"the second is deprecated": {both, edited(t, both, "#second", coming), "[deprecated passes [stats]]"},
		"one goes":                 {both, depot, "[address-changed fails [stats]]"},
		"it goes after its sunset": {edited(t, both, "#second", past), depot, "[address-changed passes [stats]]"},
		"a field goes after the first's sunset": {
			edited(t, both, "#channel", past), edited(t, both, "#channel", past, weightLine, ""), "[field-removed fails [billing stats]]",
		},
	} {
		var got []string
		for _, c := range changesOf(compare(t, test.before+subscribers, test.after+subscribers)) {
			var hit []string
			for _, h := range c.Subscribers {
				hit = append(hit, h.Service)
			}
			if hit != nil {
				got = append(got, fmt.Sprint(c.Kind, " ", map[bool]string{true: "fails", false: "passes"}[c.Fails], " ", hit))
			}
		}
		if fmt.Sprint(got) != test.want {
			t.Errorf("%s: got %v, want %s", name, got, test.want)
		}
	}
}

func TestAPinKeepsTheLifecycleOfTheFirstChannel(t *testing.T) {
	const ending = "x-contract: {deprecation: {sunset: 2099-01-01}}"
	pin := func(mark string) string {
		return loadtest.Snapshot(t, edited(t, onTwoChannels(t), mark, ending)).Event("depot/parcel-scanned").Pin()
	}
	if onChannel, onMessage := pin("#channel"), pin("#message"); onChannel != onMessage {
		t.Errorf("the pin is %s, and was released as %s", onChannel, onMessage)
	}
}
