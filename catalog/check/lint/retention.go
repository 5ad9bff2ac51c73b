package lint

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"eventbook/catalog"
)

const (
	day = 24 * time.Hour
	// maxBufferSize is the most that a channel keeps when it only decouples services.
	maxBufferSize = 31 * day
	// minRecordRetention is the least that a channel keeps when it is evidence.
	minRecordRetention = 365 * day
)

var (
	noRetention = &omission{
		lack: "do not say how long they are kept", inheritable: true,
		todo: "set `retention`, as in `retention: 7 days`.",
	}
	noReplay = &omission{
		lack: "do not say what a replay brings", inheritable: true,
		todo: "set `replay`, as in `replay: {sideEffects: Send no email again.}`.",
	}
)

func retentionRules() []Rule {
	return []Rule{{
		ID: "no-retention", Severity: catalog.Info, Goal: "It says how long it is kept",
		Reason: "A subscriber cannot tell how long it may be down before it loses events.",
		Fix:    noRetention.underContract() + " The `topicConfiguration` of a Kafka binding counts too.", omission: noRetention,
		event: func(r *eventCheck) {
			if r.appliesIf(r.makesPromises()) && r.Contract.Retention.Period == nil && !compacts(r.Contract.Retention) {
				period := catalog.PeriodText(max(7*day, r.scope.snapshot.Config.RecoveryTime))
				r.unstatedOnChannel("how long events are kept", orderedObject{{"retention", orderedObject{{"period", period}}}})
			}
		},
	}, {
		ID: "no-replay", Severity: catalog.Info, Goal: "It says what a replay brings",
		Reason: "A subscriber that reads old events must know which versions it will meet, and what it must not do a second time.",
		Fix:    noReplay.underContract(), omission: noReplay,
		event: func(r *eventCheck) {
			if r.appliesIf(r.makesPromises()) && r.Contract.Replay == (catalog.Replay{}) && !r.reportedPlaceholder("replay") {
				r.unstatedOnChannel("what a replay brings", orderedObject{{"replay", orderedObject{{"sideEffects", "TODO what a subscriber must not do again"}}}})
			}
		},
	}, {
		ID: "compaction-without-key", Severity: catalog.Warning, Goal: "Its compacted channel has a key",
		Reason: "Compaction keeps the last event for each key. With no key stated, nobody can tell which events survive.",
		Fix:    "Under `x-contract`, set `ordering` to the field that is the key. The `key` of the message's Kafka binding counts too.",
		event:  onEachChannel(checkCompactionKey),
	}, {
		ID: "retention-kind", Severity: catalog.Warning, Goal: "Its retention suits its kind",
		Reason: "Retention contradicts its `kind`. Transactional and telemetry events are deleted within a month, state is compacted, an audit trail is kept whole for a year or more, and a history is kept whole forever.",
		Fix:    "Change the period or the cleanup, or the kind if that is what is wrong.",
		event:  onEachChannel(checkRetentionKind),
	}, {
		ID: "retention-binding", Severity: catalog.Warning, Goal: "Its retention agrees with its topic",
		Reason: "The contract promises one retention and the channel's Kafka binding sets another.",
		Fix:    "Make them agree, or leave it out of `x-contract`: the binding is enough.",
		event:  onEachChannel(checkRetentionBinding),
	}, {
		ID: "retention-too-short", Severity: catalog.Warning, Goal: "It is kept long enough to recover",
		Reason: "Events are deleted sooner than the `recoveryTime` in `eventbook.yaml`, so a subscriber that is back in time has still lost some.",
		Fix:    "Keep events for longer than the recovery time.",
		event: onEachChannel(func(r *eventCheck) {
			kept, recovery := r.Contract.Retention, r.scope.snapshot.Config.RecoveryTime
			if kept.Period != nil && kept.Period.Value < recovery && kept.Cleanup.Get() != "compact" {
				r.report(kept.Period.At, "Events are kept for %s, but a subscriber may be down for %s.", catalog.PeriodText(kept.Period.Value), catalog.PeriodText(recovery))
			}
		}),
	}}
}

// onEachChannel runs a check once for each of an event's several channels, with the promises that hold there.
func onEachChannel(check func(*eventCheck)) func(*eventCheck) {
	return func(r *eventCheck) {
		check(r)
		event, contract := r.Event, r.Contract
		defer func() { r.Event, r.Contract, r.waivers = event, contract, event.Contract.Waivers }()
		for i, channel := range event.Channels {
			if i > 0 && channel.Contract != nil {
				there := *event
				there.Channels, r.Event = event.Channels[i:i+1], &there
				r.Contract, _ = withoutPlaceholders(*channel.Contract)
				r.waivers = channel.Contract.Waivers
				check(r)
			}
		}
	}
}

func compacts(retention catalog.Retention) bool {
	return strings.Contains(retention.Cleanup.Get(), "compact")
}

// unstatedOnChannel reports a gap once for a channel, where its events inherit from one.
func (r *eventCheck) unstatedOnChannel(what string, keys orderedObject) {
	omitted := r.rule.omission
	if r.Message.FileFormat.Kind != catalog.ServiceDocument || len(r.Channels) == 0 {
		n := r.report(r.Message.At, "%s does not say %s.", r.label(), what).withTodo(placeOfContract(r.Event), omitted, omitted.todo)
		r.offerSnippets(n, func(ed *snippetEditor) []Snippet { return ed.addToContract(keys) })
		return
	}
	route := r.Channels[0].Route
	n := r.report(route.At, "The channel %s does not say %s.", cmp.Or(route.Address, route.Key), what).
		withTodo("Under the channel's `x-contract`", omitted, omitted.todo)
	r.offerSnippets(n, func(ed *snippetEditor) []Snippet { return ed.addToContractAt(route.At, keys) })
}

// hasKafkaKey reports whether a binding or a file describes the message's key.
func (r *eventCheck) hasKafkaKey() bool {
	isKey := func(setting catalog.Setting) bool { return strings.HasPrefix(setting.Key+".", "key.") }
	return r.KeyFile != nil || slices.ContainsFunc(r.Message.Bindings, func(b catalog.Binding) bool {
		return b.Protocol == "kafka" && slices.ContainsFunc(b.Settings, isKey)
	})
}

func checkCompactionKey(r *eventCheck) {
	kept := r.Contract.Retention
	if compacts(kept) && r.Contract.Ordering.Key == nil && !r.hasKafkaKey() && !r.IsSubscribersCopy() {
		n := r.report(kept.Cleanup.At, "%s is compacted, but its key is not stated.", r.label()).withCause("no key")
		if subject := r.guessSubject(); subject != "" {
			r.offerKey(n, "ordering", orderedObject{{"key", subject}})
		}
	}
}

func checkRetentionKind(r *eventCheck) {
	kept := r.Contract.Retention
	kind, period := kept.Kind.Get(), kept.Period.Get()
	buffer := kind == "transactional" || kind == "telemetry"
	switch {
	case kind == "":
	case kind == "state" && !compacts(kept) && (kept.Cleanup != nil || kept.Period != nil) && period != catalog.Forever:
		r.report(kept.Kind.At, "The kind is state, but events are deleted by age, so an entity that does not change disappears.").
			withFix("Set `cleanup` to compact.")
	case kind != "state" && compacts(kept):
		r.report(kept.Kind.At, "The kind is %s, but compaction drops all but the last event of each key.", kind).
			withFix("Set `cleanup` to delete, or `kind` to state.")
	case kept.Period == nil:
	case buffer && period > maxBufferSize, kind == "audit" && period < minRecordRetention, kind == "history" && period != catalog.Forever:
		r.report(kept.Kind.At, "The kind is %s, but the period is %s.", kind, catalog.PeriodText(period))
	}
}

func checkRetentionBinding(r *eventCheck) {
	if len(r.Channels) == 0 {
		return
	}
	kept, bound := r.Contract.Retention, r.Channels[0].Route.BindingRetention
	// A topic that is only compacted pays no heed to retention.ms.
	if kept.Period != nil && bound.Period != nil && kept.Period.Value != bound.Period.Value && bound.Cleanup.Get() != "compact" {
		r.report(kept.Period.At, "The period is %s, but the Kafka binding at %s sets %s.",
			catalog.PeriodText(kept.Period.Value), bound.Period.At, catalog.PeriodText(bound.Period.Value))
	}
	if kept.Cleanup != nil && bound.Cleanup != nil && kept.Cleanup.Value != bound.Cleanup.Value {
		r.report(kept.Cleanup.At, "The cleanup is %s, but the Kafka binding at %s sets %s.", kept.Cleanup.Value, bound.Cleanup.At, bound.Cleanup.Value)
	}
}
