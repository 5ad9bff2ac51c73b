package salesforce

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// gap matches a space or a comment of Apex.
const gap = `(?:\s|//[^\n]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)`

// triggerHead matches an Apex trigger on an event.
var triggerHead = regexp.MustCompile(`(?is)\A` + gap + `*trigger` + gap + `+\w+` + gap + `+on` + gap + `+(?:Schema\.)?(\w+__e)` + gap + `*\(`)

// subscriptionsOf returns the names of the events that a trigger or a flow subscribes to.
func subscriptionsOf(file *document.File) (events []catalog.Text) {
	if hasEnding(file.Path, triggerEnding) {
		source := file.Root.Str()
		if found := triggerHead.FindStringSubmatchIndex(source); found != nil {
			at := catalog.Position{File: file.Path, Line: 1 + strings.Count(source[:found[2]], "\n")}
			events = append(events, catalog.Text{Value: source[found[2]:found[3]], At: at})
		}
		return events
	}
	flow := file.Root.Get("Flow")
	// A flow may start on an event or pause for one, and a process names it among its settings.
	names := []*document.Node{flow.Get("start").Get("object")}
	for _, wait := range each(flow.Get("waits")) {
		for _, awaited := range each(wait.Get("waitEvents")) {
			names = append(names, awaited.Get("eventType"))
		}
	}
	for _, setting := range each(flow.Get("processMetadataValues")) {
		if setting.Get("name").Str() == "EventType" {
			names = append(names, setting.Get("value").Get("stringValue"))
		}
	}
	for _, name := range names {
		if hasEnding(name.Str(), eventSuffix) {
			events = append(events, *name.Fact(""))
		}
	}
	return events
}

// readSubscriber reads a trigger or a flow as a service that receives events, unless it is switched off.
func readSubscriber(files document.Files, file *document.File, part *catalog.Part) {
	app := &catalog.Application{At: catalog.Position{File: file.Path, Line: 1}}
	var status *document.Node
	if flow := file.Root.Get("Flow"); flow != nil {
		name, _ := flowVersion(file.Path)
		app.Title, app.Spec = cmp.Or(flow.Get("label").Str(), name), "Salesforce flow"
		app.Description, status = flow.Get("description").Str(), flow.Get("status")
		// Two flows may have one label, but never one name.
		app.Contract.ID = &catalog.Text{Value: name, At: app.At, From: "the flow's name"}
	} else {
		app.Title, app.Spec = stem(file.Path, triggerEnding), "Apex trigger"
		if settings := files.Open(file.Path + "-meta.xml"); settings != nil {
			status = settings.Root.Get("ApexTrigger").Get("status")
		}
	}
	if status != nil && !strings.EqualFold(status.Str(), "Active") || isSwitchedOff(files, file.Path) {
		part.Findings.Add(catalog.Finding{
			Rule: catalog.RuleIgnoredKey, Severity: catalog.Info, Position: catalog.Position{File: file.Path, Line: 1},
			Message: "This subscribes to a platform event but is not active, so it is not listed as a subscriber.",
			Fix:     "Set its status to Active, or delete it.",
		})
		return
	}
	part.Application = app
	for _, event := range subscriptionsOf(file) {
		part.Uses = append(part.Uses, subscription(files, file, event, app.Spec))
	}
}

// flowVersion returns a flow's name, and the version that older projects put after it, as in Alert-2.flow.
func flowVersion(file string) (name, version string) {
	name, version, _ = strings.Cut(flowIn(file), "-")
	return name, version
}

// isSwitchedOff reports whether a flow's definition, which wins over its status, names no active version or another.
func isSwitchedOff(files document.Files, flow string) bool {
	flowName, version := flowVersion(flow)
	if flowName == "" {
		return false
	}
	for _, name := range filesNamed(files, flowName, ".flowDefinition-meta.xml", ".flowDefinition") {
		if file := files.Open(name); file != nil && file.Root != nil && path.Dir(path.Dir(name)) == path.Dir(path.Dir(flow)) {
			active := cmp.Or(file.Root.Get("FlowDefinition").Get("activeVersionNumber").Str(), "0")
			return active == "0" || version != "" && version != active
		}
	}
	return false
}

// subscription returns the use of an event. Its message is only a name, which the join matches with the definition.
func subscription(files document.Files, file *document.File, event catalog.Text, kind string) *catalog.Use {
	name, owner := event.Value, project{}
	if object := definitionOf(files, file.Path, name); object != "" {
		name, owner = eventDefinedBy(object), projectOf(files, object)
	}
	return &catalog.Use{
		Action: catalog.Receive, At: event.At, Summary: kind, Route: owner.routeOf(name, event.At),
		Message: &catalog.Message{Name: name, Kind: catalog.KindEvent, At: event.At},
	}
}
