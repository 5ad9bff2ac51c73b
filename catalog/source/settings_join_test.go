package source_test

import (
	"fmt"
	"testing"

	"eventbook/catalog/source"
	"eventbook/catalog/source/git/gittest"
)

func TestASourceStatesFactsOnlyOfItsOwnEvents(t *testing.T) {
	t.Parallel()
	const schema = `{"type": "record", "name": "%s", "namespace": "%s", "fields": [{"name": "id", "type": "string"}]}` + "\n"
	top := gittest.Folder(t, "-- root/eventbook.yaml --\nsources: [../kilns, ../glazing]\n"+
		"-- kilns/avro/KilnFired.avsc --\n"+fmt.Sprintf(schema, "KilnFired", "kilns")+
		"-- kilns/eventbook.yaml --\nevents: {avro/KilnFired.avsc: {channel: kiln.fired}}\n"+
		"-- glazing/avro/PotGlazed.avsc --\n"+fmt.Sprintf(schema, "PotGlazed", "pots")+
		`-- glazing/eventbook.yaml --
defaults: {delivery: at-most-once}
events:
  kilns/kiln-fired: {channel: elsewhere}
  ~kilns/avro: {channel: elsewhere}
  '*.avsc': {meaning: It shines.}
services:
  kilns: {owner: {name: Glazers}}
  glazing:
    owner: {name: Glazers}
    receives: [{event: kilns/kiln-fired, uses: [id]}]
`)
	o := run(t, top.Path("root"), source.Options{AllowPaths: []string{top.Dir}})
	fired, glazed := o.Event("kilns/kiln-fired"), o.Event("pots/pot-glazed")
	if fired.Addresses() != "kiln.fired" || fired.Owner != nil || len(fired.Contract.Statements()) > 0 {
		t.Errorf("another source has changed the event: it is on %q, with %v", fired.Addresses(), fired.Contract.Statements())
	}
	if len(fired.Subscribers) != 1 || fired.Subscribers[0].Service.Owner.Name != "Glazers" || len(fired.Subscribers[0].Use.Consumer.Uses) != 1 {
		t.Errorf("the subscribers are %+v", fired.Subscribers)
	}
	if glazed.Contract.Meaning.Get() != "It shines." || glazed.Contract.Delivery.Get() != "at-most-once" {
		t.Errorf("the source's own event has %v", glazed.Contract.Statements())
	}
	if len(o.Findings) != 3 {
		t.Errorf("want a finding for each of the three entries that reach too far, got %v", o.Findings)
	}
}

func TestASlipInTheConfigurationKeepsTheSourcesAfterARestart(t *testing.T) {
	t.Parallel()
	for _, slip := range []string{"", "title: Events: all\n"} {
		root := gittest.New(t, "-- eventbook.yaml --\nsources: [kilns]\n-- kilns/README.md --\nKilns.\n")
		overwrite(t, root.Path("eventbook.yaml"), slip)
		root.Commit("Slip")
		if set, _ := open(t, root.Dir, source.Options{}); len(set.States()) != 1 {
			t.Errorf("with %q, the sources are %v", slip, set.States())
		}
	}
}
