package join

import (
	"cmp"
	"reflect"
	"slices"

	"eventbook/catalog"
)

// applyEventSettings lays the entries under events in eventbook.yaml over the
// contracts of the events that they select. A later entry wins over an earlier one.
func (j *joiner) applyEventSettings() {
	for _, settings := range j.Config.Events {
		found, problem := j.selector().find(settings.Selector, settings.Source)
		if problem != nil {
			j.report(*problem)
		}
		for _, ev := range found {
			ev.override(&settings.Contract, settings.Digest)
			ev.addFieldKeys(settings.Fields)
		}
	}
	// An entry may have given an event another id.
	j.selectorCache = nil
}

// applyDefaults gives each event what nothing else has stated. The entry for all
// events counts last, and a later pattern wins over an earlier one.
func (j *joiner) applyDefaults() {
	for _, settings := range slices.Backward(j.Config.Defaults) {
		found, problem := j.selector().find(settings.Selector, settings.Source)
		if problem != nil && settings.Selector.Value != catalog.AllFiles {
			j.report(*problem)
		}
		for _, ev := range found {
			for _, view := range ev.withOtherSenders() {
				view.fallBackOn(&settings.Contract, settings.Digest)
			}
			if settings.Contract.Owner != nil && ev.home.defaultOwner == nil && settings.Selector.Value == catalog.AllFiles {
				ev.home.defaultOwner = settings.Contract.Owner
			}
		}
	}
}

// applyServiceSettings lets the entries under services describe services. An entry
// fills in only what the service's own files leave unsaid, and one in a source
// does not reach a service that another source describes.
func (j *joiner) applyServiceSettings() {
	inherited := map[*serviceBuilder][]*catalog.ServiceSettings{}
	for _, settings := range j.Config.Services {
		s := j.serviceNamed(settings.Name.Value, settings.Name.At)
		if settings.Source != "" && settings.Source != catalog.SourceOf(s.At.File) {
			j.reportForeignService(settings, s)
			continue
		}
		// A source that describes a service is that service's own repository.
		s.namedOnly = s.namedOnly && settings.Source == ""
		app := *s.Application
		if len(s.parts) == 0 {
			app.Title = cmp.Or(settings.Title, app.Title)
		}
		app.Description = cmp.Or(app.Description, settings.Description)
		app.Contract.Inherit(&settings.Contract)
		s.Application, s.inputs = &app, append(s.inputs, settings.Digest)
		inherited[s] = append(inherited[s], settings)
	}
	if len(inherited) == 0 {
		return
	}
	for _, ev := range j.builders {
		for _, view := range ev.withOtherSenders() {
			for _, settings := range inherited[view.home] {
				view.fallBackOn(&settings.Contract, settings.Digest)
			}
		}
	}
}

// reportForeignService reports an entry that describes another source's service. Its subscriptions still count.
func (j *joiner) reportForeignService(settings *catalog.ServiceSettings, s *serviceBuilder) {
	if settings.Title != "" || settings.Description != "" || !reflect.ValueOf(settings.Contract).IsZero() {
		j.report(catalog.Warningf(catalog.RuleIgnoredKey, settings.Name.At,
			"%s is described outside this source, so only sends and receives count here.", s.Title).
			WithFix("State the other keys where the service is described."))
	}
}
