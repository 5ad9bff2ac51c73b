package lint

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

func promiseRules() []Rule {
	return []Rule{{
		ID: "no-meaning", Severity: catalog.Info, Goal: "It says what it means",
		Reason: "Nothing says which fact the publisher attests. Each subscriber guesses, and no test fails when the fact changes.",
		Fix:    "Set `meaning` to what is certain once this event is published, and what is not.",
		event: func(r *eventCheck) {
			if r.appliesIf(r.makesPromises()) && r.Contract.Meaning == nil && !r.reportedPlaceholder("meaning") {
				r.offerKey(r.report(r.Message.At, "%s does not say what it means.", r.label()),
					"meaning", "TODO what is certain once this is published")
			}
		},
	}, {
		ID: "no-publication-moment", Severity: catalog.Info, Goal: "It says when it is published",
		Reason: "An event that is published before its transaction commits can describe something that never happened.",
		Fix:    "Set `publishedWhen`, for example to \"after the change is committed\".",
		event: func(r *eventCheck) {
			if r.appliesIf(r.makesPromises()) && r.Contract.PublishedWhen == nil && !r.reportedPlaceholder("publishedWhen") {
				r.offerKey(r.report(r.Message.At, "%s does not say when it is published.", r.label()),
					"publishedWhen", "TODO before or after the change is committed")
			}
		},
	}, {
		ID: "no-identity", Severity: catalog.Info, Goal: "It says how to recognise a repeat",
		Reason: "Most brokers deliver some events twice, and a subscriber must know which fields tell a repeat from a second occurrence. A CloudEvent has `source` and `id` for this.",
		Fix:    "Set `identity` to the fields that stay the same when the event is sent again.",
		event:  checkIdentityStated,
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
	n := r.report(r.Message.At, "%s does not say how to recognise a repeat.", r.label())
	if fields := r.guessIdentity(); fields != nil {
		r.offerKey(n, "identity", orderedObject{{"fields", fields}})
		return
	}
	n.withFix("Add an id for each occurrence to the payload or the headers, and name it in `identity`.")
	r.offerKey(n, "identity", orderedObject{{"fields", []string{"eventId"}}})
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
	}
	row := r.layout.Locate(path).Row
	same := r.namesEntity(path)
	if subject := r.Contract.Subject.Field; subject != nil {
		same = subject.Value == path || row != nil && row == r.layout.Locate(subject.Value).Row
	}
	if same {
		n := r.report(identity.At, "The identity of %s is only %s, which names the entity and not the occurrence.", r.label(), path).forField(row).withCause(path)
		if better := r.guessIdentity(); better != nil {
			n.withFix("Set `identity` to [%s], if that differs between any two occurrences.", strings.Join(better, ", "))
		}
	}
}
