package lint

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

var (
	noMeaning = &omission{
		lack: "do not say what they mean",
		todo: "set `meaning` to what is certain once the event is published, and what is not.",
	}
	noPublicationMoment = &omission{
		lack: "do not say when they are published", inheritable: true,
		todo: "set `publishedWhen`, as in `publishedWhen: after the change is committed`.",
	}
	noIdentity = &omission{
		lack: "do not say how to recognise a repeat", inheritable: true, namesField: true,
		todo: "set `identity` to the list of fields that stay the same when the event is sent again. If there are none, add an id for each occurrence first.",
	}
)

func promiseRules() []Rule {
	return []Rule{{
		ID: "no-meaning", Severity: catalog.Info, Goal: "It says what it means",
		Reason: "Nothing says which fact the publisher attests. Each subscriber guesses, and no test fails when the fact changes.",
		Fix:    noMeaning.underContract(), omission: noMeaning,
		event: func(r *eventCheck) {
			if r.appliesIf(r.makesPromises()) && r.Contract.Meaning == nil && !r.reportedPlaceholder("meaning") {
				r.offerKey(r.reportOmission("%s does not say what it means."),
					"meaning", "TODO what is certain once this is published")
			}
		},
	}, {
		ID: "no-publication-moment", Severity: catalog.Info, Goal: "It says when it is published",
		Reason: "An event that is published before its transaction commits can describe something that never happened.",
		Fix:    noPublicationMoment.underContract(), omission: noPublicationMoment,
		event: func(r *eventCheck) {
			if r.appliesIf(r.makesPromises()) && r.Contract.PublishedWhen == nil && !r.reportedPlaceholder("publishedWhen") {
				r.offerKey(r.reportOmission("%s does not say when it is published."),
					"publishedWhen", "TODO before or after the change is committed")
			}
		},
	}, {
		ID: "no-identity", Severity: catalog.Info, Goal: "It says how to recognise a repeat",
		Reason: "Most brokers deliver some events twice, and a subscriber must know which fields tell a repeat from a second occurrence. A CloudEvent has `source` and `id` for this.",
		Fix:    noIdentity.underContract(), omission: noIdentity,
		event: checkIdentityStated,
	}, {
		ID: "identity-is-subject", Severity: catalog.Warning, Goal: "Its identity names the occurrence",
		Reason: "The event's identity is only the id of the thing that it is about. A subscriber that drops repeats will drop the next real event about that thing.",
		Fix:    "Identify the occurrence: by an event id, or by the entity's id with a revision or a time.",
		event:  checkIdentityDistinct,
	}}
}

func checkIdentityStated(r *eventCheck) {
	if !r.appliesIf(r.makesPromises()) || r.Contract.Identity.Fields != nil || r.Contract.Envelope.Format.Get() == catalog.CloudEvents {
		return
	}
	n := r.reportOmission("%s does not say how to recognise a repeat.")
	fields := r.guessIdentity()
	if fields == nil {
		// No snippet and no default could name a field that the event has.
		n.setting = ""
		return
	}
	n.withTodo(placeOfContract(r.Event), noIdentity, "write `identity: ["+strings.Join(fields, ", ")+"]`, if that stays the same when the event is sent again.")
	r.offerKey(n, "identity", orderedObject{{"fields", fields}})
}

func checkIdentityDistinct(r *eventCheck) {
	identity := r.Contract.Identity.Fields
	fields := slices.DeleteFunc(slices.Clone(identity.Get()), func(path string) bool { return path == "source" })
	if len(fields) != 1 {
		return
	}
	path := fields[0]
	if from := r.Contract.Envelope.IDFrom; path == "id" && from != nil {
		path = from.Value
	} else if path == "id" && len(identity.Value) > 1 && r.Contract.Envelope.Format.Get() == catalog.CloudEvents && !r.Message.IsWholeCloudEvent() {
		// Source and id together are the attributes, even where the data has an id too.
		return
	}
	row := r.layout.Locate(path).Row
	same := r.namesEntity(path)
	if subject := r.Contract.Subject.Field; subject != nil {
		same = subject.Value == path || row != nil && row == r.layout.Locate(subject.Value).Row
	}
	if same {
		n := r.report(identity.At, "The identity of %s is only %s, which names the entity and not the occurrence.", r.label(), path).forField(row).withCause(path)
		if better := r.guessIdentity(); better != nil {
			n.withFix("Write `identity: [%s]` in its place, if that differs between any two occurrences.", strings.Join(better, ", "))
		}
	}
}
