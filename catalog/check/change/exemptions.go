package change

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
)

// Exemption is a ground on which a change passes that would otherwise fail.
type Exemption string

// The exemptions.
const (
	Draft        Exemption = "draft"
	SunsetPassed Exemption = "sunset-passed"
	NewMajor     Exemption = "new-major-version"
	Waived       Exemption = "waived"
	// Configured is a rule that eventbook.yaml sets below error.
	Configured Exemption = "configured"
)

// Rule returns the rule under which the change fails a review, or "" if it needs no exemption.
func (c *Change) Rule() catalog.Rule {
	switch {
	case c.Class == Breaking:
		return catalog.RuleBreakingChange
	case c.Class == Meaning && c.Kind == MeaningChanged:
		return catalog.RuleMeaningChange
	}
	return ""
}

// exemptionCheck decides which changes of a pair fail. Rules, statuses and dates
// are those of the base's tip, so that a change cannot exempt itself.
type exemptionCheck struct {
	Pair
	today catalog.Date
	// current is Before as the tip has it.
	current       *catalog.Event
	currentFields func() catalog.FieldIndex
	// baseConfig gives the rules. config is the later state's, and only explains.
	baseConfig, config *catalog.Config
	// waivers stand for the event in the later state, and stood in the earlier one.
	waivers, oldWaivers []catalog.Waiver
}

func newExemptionCheck(pair Pair, base *tipIndex, after *catalog.Snapshot, today catalog.Date) exemptionCheck {
	r := exemptionCheck{Pair: pair, today: today, current: base.current(pair.Before), baseConfig: base.Tip.Config, config: after.Config}
	if pair.Before == nil {
		return r
	}
	r.currentFields = sync.OnceValue(r.current.FieldIndex)
	r.oldWaivers = waiversFor(base.Fork, pair.Before, pair.Before)
	r.waivers = waiversFor(after, pair.After, pair.Before)
	return r
}

// waiversFor returns an event's own waivers, and those in the places that
// outlive it: its latest version, its service and the configuration.
func waiversFor(snapshot *catalog.Snapshot, own, event *catalog.Event) (waivers []catalog.Waiver) {
	// A subscriber's copy that outlives the publisher's definition waives nothing.
	if own != nil && (isPublished(own) == isPublished(event) || own.Service.ID == event.Service.ID) {
		waivers = own.Contract.Waivers
	}
	if latest := snapshot.Event(event.ID); latest != nil && (own == nil || own == event) {
		waivers = slices.Concat(waivers, latest.Contract.Waivers)
	}
	if service := snapshot.Service(event.Service.ID); service != nil {
		waivers = slices.Concat(waivers, service.Contract.Waivers)
	}
	return slices.Concat(waivers, snapshot.Config.Waivers)
}

func (r exemptionCheck) decide(f *pendingChange) {
	if f.Rule() == "" {
		return
	}
	if r.current.Revision != r.Before.Revision {
		f.location.sunset = fieldSunset(r.currentFields(), f.location)
	}
	if f.route != nil {
		r.current = asOnChannel(r.current, f.route)
	}
	f.Exemption, f.Why = r.exemption(f)
	f.Fails = f.Exemption == ""
}

func (r exemptionCheck) exemption(f *pendingChange) (Exemption, string) {
	sunset := r.current.Contract.Deprecation.Sunset.Get()
	waiver, stale := r.findWaiver(f)
	switch severity, set := r.baseConfig.Rules[f.Rule()]; {
	case r.current.Status(r.today) == catalog.Draft:
		return Draft, "The event is a draft."
	case sunset != "" && sunset < r.today && f.route != nil:
		return SunsetPassed, "Its sunset on this channel was on " + sunset.Long() + "."
	case sunset != "" && sunset < r.today:
		return SunsetPassed, "The event's sunset was on " + sunset.Long() + "."
	case r.current.Status(r.today) == catalog.Retired:
		return SunsetPassed, "The event is already retired."
	case f.location.sunset != "" && f.location.sunset < r.today:
		return SunsetPassed, "The field's sunset was on " + f.location.sunset.Long() + "."
	case r.isNewMajorVersion():
		return NewMajor, fmt.Sprintf("It comes as version %s, and %s stays published.", r.After.Version(), cmp.Or(r.Before.Version(), "the one before"))
	case waiver != nil:
		return Waived, "It is waived: " + waiver.Reason
	case set && severity.Value != catalog.Error:
		return Configured, fmt.Sprintf("The configuration sets %s to %s.", f.Rule(), severity.Value)
	}
	return "", r.whyNotExempt(f, stale)
}

// whyNotExempt explains why what looks like an exemption is none.
func (r exemptionCheck) whyNotExempt(f *pendingChange, stale *catalog.Waiver) string {
	sunset := max(f.location.sunset, r.current.Contract.Deprecation.Sunset.Get())
	severity, set := r.config.Rules[f.Rule()]
	switch {
	case set && severity.Value != catalog.Error:
		return fmt.Sprintf("The base does not set %s to %s, and rules come from the base.", f.Rule(), severity.Value)
	case r.Before.Status(r.today) == catalog.Draft:
		return "The event was a draft when this change began, but the base has released it since."
	case stale != nil:
		return fmt.Sprintf("The waiver at %s was written for an earlier change. Give it this change's reason.", stale.At)
	case f.Kind == EventRemoved && r.excludedByConfig():
		return "Its file is now left out by include or exclude, which removes it from the catalog."
	case sunset != "" && (f.Kind == FieldRemoved || f.Kind == EventRemoved || f.Kind == StatusChanged):
		return "Its sunset, " + sunset.Long() + ", has not passed."
	case r.After == nil || r.withdrawn() || r.Before.Version() == r.After.Version():
		return ""
	case r.Beside:
		return fmt.Sprintf("Version %s is no new major version after %s.", r.After.Version(), r.Before.Version())
	}
	return "A raised version alone is not enough: the old one must stay published."
}

// excludedByConfig reports whether the later configuration drops a file that the event came from.
func (r exemptionCheck) excludedByConfig() bool {
	dropped := func(file string) bool { return r.config.Exclude.Match(file) || !r.config.Include.Includes(file) }
	if len(r.Before.Publishers) == 0 {
		return dropped(r.Before.Message.At.File)
	}
	return slices.ContainsFunc(r.Before.Publishers, func(p catalog.Party) bool { return dropped(p.Use.At.File) })
}

func (r exemptionCheck) isNewMajorVersion() bool {
	if !r.Beside {
		return false
	}
	was := r.Before.Version()
	return catalog.MayBreak(was, r.After.Version()) && slices.ContainsFunc(r.After.Versions, func(kept *catalog.Event) bool {
		// The old version may have been raised in the same change, which is reviewed by itself.
		carriesOn := catalog.CompareVersions(kept.Version(), was) >= 0 && !catalog.MayBreak(was, kept.Version())
		return carriesOn && isPublished(kept) == isPublished(r.Before) && kept.Status(r.today) != catalog.Retired
	})
}

// findWaiver returns the waiver that comes with the change, or else one that would
// fit but stood before, and so was meant for another change.
func (r exemptionCheck) findWaiver(f *pendingChange) (fresh, stale *catalog.Waiver) {
	stood := slices.Concat(f.location.oldWaivers, r.oldWaivers)
	for _, waiver := range slices.Concat(f.location.waivers, r.waivers) {
		if !slices.ContainsFunc(r.waiverNames(f), func(name string) bool { return catalog.FindWaiver([]catalog.Waiver{waiver}, f.Rule(), name) != nil }) {
			continue
		}
		if !slices.ContainsFunc(stood, func(old catalog.Waiver) bool {
			return old.Rule == waiver.Rule && old.Field == waiver.Field && sameWords(old.Reason, waiver.Reason)
		}) {
			return &waiver, nil
		}
		stale = &waiver
	}
	return nil, stale
}

// waiverNames lists what a waiver's field may call the subject of a change.
func (r exemptionCheck) waiverNames(f *pendingChange) []string {
	names := []string{f.location.oldPath, f.location.newPath, joinPath(string(f.Part), f.location.oldPath), r.Before.ID}
	if f.Kind == EventRemoved {
		return append(names, path.Base(r.Before.ID), r.Before.Name(), r.Before.Service.ID)
	}
	if r.Before.Message.IsWholeCloudEvent() {
		names = append(names, strings.TrimPrefix(f.location.oldPath, catalog.DataField+"."))
	}
	return names
}
