package salesforce

import (
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// publishBehaviours words the values of publishBehavior, in lower case, as a promise.
var publishBehaviours = map[string]string{
	"publishaftercommit": "After the transaction commits. If it is rolled back, the event is not published.",
	"publishimmediately": "Immediately, before the transaction ends. The event is published even if the transaction is rolled back.",
}

// retentions says how long the event bus keeps each eventType, in lower case.
var retentions = map[string]time.Duration{"highvolume": 72 * time.Hour, "standardvolume": 24 * time.Hour}

// readEvent reads an object file as an event that its project sends.
func readEvent(files document.Files, file *document.File, part *catalog.Part) {
	object := file.Root.Get("CustomObject")
	if object == nil {
		part.Findings.Add(catalog.Errorf(catalog.RuleStructure, file.Root.Position(), "The top element of an event's object file must be CustomObject."))
		return
	}
	name, owner := eventDefinedBy(file.Path), projectOf(files, file.Path)
	message := &catalog.Message{
		Name: name, Kind: catalog.KindEvent, At: object.Position(),
		Title: object.Get("label").Str(), Description: object.Get("description").Str(),
	}
	message.Payload = readPayload(files, object, name, &message.Findings)
	message.Contract = promisesOf(object, &message.Findings)
	part.Application = &catalog.Application{Title: owner.title, Spec: "Salesforce platform events", At: owner.at}
	part.Uses = []*catalog.Use{{Action: catalog.Send, At: message.At, Message: message, Route: owner.routeOf(name, message.At)}}
}

func promisesOf(object *document.Node, findings *catalog.Findings) (promises catalog.Contract) {
	if stated := object.Get("publishBehavior"); stated != nil {
		if words, known := publishBehaviours[strings.ToLower(stated.Str())]; known {
			promises.PublishedWhen = &catalog.Text{Value: words, At: stated.Position(), From: stated.Key}
		} else {
			findings.Add(catalog.Errorf(catalog.RuleStructure, stated.Position(),
				"publishBehavior is %q, but must be PublishAfterCommit or PublishImmediately.", stated.Str()))
		}
	}
	volume := object.Get("eventType")
	if period, known := retentions[strings.ToLower(volume.Str())]; known {
		promises.Retention.Period = &catalog.Fact[time.Duration]{Value: period, At: volume.Position(), From: "eventType " + volume.Str()}
	}
	if mark := object.Get("deploymentStatus"); strings.EqualFold(mark.Str(), "InDevelopment") {
		promises.Status = &catalog.Fact[catalog.Status]{Value: catalog.Draft, At: mark.Position(), From: mark.Key}
	}
	if mark := object.Get("deprecated"); isTrue(mark) {
		promises.Status = &catalog.Fact[catalog.Status]{Value: catalog.Deprecated, At: mark.Position(), From: mark.Key}
	}
	return promises
}
