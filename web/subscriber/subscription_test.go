package subscriber_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/load/loadtest"
	"eventbook/web/subscriber"
	"eventbook/web/webtest"
)

// ownFile returns the file of the service "baker" with the lines in it.
func ownFile(file subscriber.File, lines string) (name, content string) {
	const info = "info: {title: baker, version: 1.0.0, x-contract: {owner: {name: Bakers, email: bake@example.com}}}\n"
	switch file.ID {
	case subscriber.AsyncAPI3:
		return "baker/asyncapi.yaml", "asyncapi: 3.0.0\n" + info + lines
	case subscriber.AsyncAPI2:
		return "baker/asyncapi.yaml", "asyncapi: 2.6.0\n" + info + lines
	}
	return "eventbook.yaml", lines
}

func findings(t *testing.T, snapshot *catalog.Snapshot, file string) (messages []string) {
	t.Helper()
	report, err := new(lint.Checker).Check(t.Context(), snapshot, webtest.Today)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		if f.File == file && (f.Severity == catalog.Error || f.Severity == catalog.Warning) && f.Rule != "no-owner" {
			messages = append(messages, f.Message)
		}
	}
	return messages
}

func TestLinesMakeAKnownSubscriberAndPassAlone(t *testing.T) {
	for _, event := range loadtest.Snapshot(t, awkward(t)).Events {
		rows, _ := subscriber.FieldChoices(event)
		var uses []string
		for _, row := range rows {
			uses = append(uses, row.Path)
		}
		files := subscriber.FilesFor(event)
		if len(files) != 3 {
			t.Fatalf("%s can be named in %v", event.ID, files)
		}
		for _, file := range files {
			t.Run(event.ID+" in "+file.Title, func(t *testing.T) { checkSubscription(t, event, file, uses) })
		}
	}
}

func checkSubscription(t *testing.T, event *catalog.Event, file subscriber.File, uses []string) {
	t.Helper()
	lines := subscriber.Subscription{File: file.ID, Service: "baker", Uses: uses}.Lines(event)
	name, content := ownFile(file, lines)
	tree := fstest.MapFS{name: {Data: []byte(content)}}
	if found := findings(t, loadtest.FS(t, tree), name); found != nil {
		t.Errorf("in its own repository: %q\n%s", found, lines)
	}

	for _, published := range txtar.Parse([]byte(awkward(t))).Files {
		tree[published.Name] = &fstest.MapFile{Data: published.Data}
	}
	whole := loadtest.FS(t, tree)
	if found := findings(t, whole, name); found != nil {
		t.Errorf("beside the publisher: %q\n%s", found, lines)
	}
	if len(whole.Events) != len(awkwardEvents) {
		t.Errorf("there are now %d events", len(whole.Events))
	}
	parties := whole.Event(event.ID).Subscribers
	if len(parties) != 1 || parties[0].Service.ID != "baker" {
		t.Fatalf("the subscribers are %v\n%s", parties, lines)
	}
	var stated []string
	for _, path := range parties[0].Use.Consumer.Uses {
		stated = append(stated, path.Value)
	}
	if !slices.Equal(stated, uses) || parties[0].Use.Consumer.Versions.Get() != "^1.1.0" {
		t.Errorf("it uses %q of %s, want %q of ^1.1.0", stated, parties[0].Use.Consumer.Versions.Get(), uses)
	}
}

func TestSubscribingDoesNotMoveAnEventThatNobodySends(t *testing.T) {
	received := strings.Replace(awkward(t), "action: send", "action: receive", 1)
	event := loadtest.Snapshot(t, received).Event("mill/import")
	file := subscriber.File{ID: subscriber.AsyncAPI3}
	name, content := ownFile(file, subscriber.Subscription{File: file.ID}.Lines(event))
	if after := loadtest.Snapshot(t, received+"-- "+name+" --\n"+content).Event(event.ID); after == nil || len(after.Subscribers) != 2 {
		t.Errorf("%s is now %+v", event.ID, after)
	}
}

func TestTheWaiverDoesNotHideAnEventThatIsGone(t *testing.T) {
	event := loadtest.Snapshot(t, awkward(t)).Event("mill/import")
	lines := subscriber.Subscription{Service: "baker"}.Lines(event)
	renamed := strings.Replace(awkward(t), "name: Import", "name: Export", 1)
	if found := findings(t, loadtest.Snapshot(t, renamed+"-- eventbook.yaml --\n"+lines), "eventbook.yaml"); len(found) != 1 {
		t.Errorf("the findings are %q, want one about mill/import", found)
	}
}
