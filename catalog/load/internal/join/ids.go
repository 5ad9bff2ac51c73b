package join

import (
	"cmp"
	"slices"
	"strconv"

	"eventbook/catalog"
	"eventbook/catalog/format/copies"
)

// groupBy splits items by a key, in the order in which the keys first occur.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	if len(items) == 1 {
		return [][]T{items}
	}
	var groups [][]T
	index := make(map[K]int, len(items))
	for _, item := range items {
		k := key(item)
		i, found := index[k]
		if !found {
			i, index[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// distinctIDs returns an id for each of several things that claim the same
// one. Each suffix comes from the first of the traits that no other shares.
func distinctIDs[T any](id string, things []T, traits ...func(T) string) []string {
	ids := make([]string, len(things))
	if len(things) == 1 {
		return []string{id}
	}
	for _, trait := range traits {
		candidates, count := make([]string, len(things)), map[string]int{}
		for i, thing := range things {
			candidates[i] = withSuffix(id, trait(thing))
			count[cmp.Or(ids[i], candidates[i])]++
		}
		for i, candidate := range candidates {
			if ids[i] == "" && count[candidate] == 1 {
				ids[i] = candidate
			}
		}
	}
	for i := range ids {
		ids[i] = cmp.Or(ids[i], id+"-"+strconv.Itoa(i+1))
	}
	return ids
}

func withSuffix(id, trait string) string { return id + "-" + catalog.IDSuffix(trait) }

// idTraits are what tells apart the events that claim one id, each given by its versions.
var idTraits = []func(versions []*eventBuilder) string{
	func(versions []*eventBuilder) string { return versions[0].Name() + "\n" + versions[0].addresses() },
	func(versions []*eventBuilder) string {
		return versions[0].Name() + "\n" + strconv.Itoa(min(len(versions[0].Publishers), 1))
	},
	// Links carry these suffixes, so like pins they must stay the same when a digest comes to cover more.
	func(versions []*eventBuilder) string { return versions[0].digestWith(catalog.PinDigestOf).String() },
}

// claimedID returns the id that an event has unless another claims it too.
func (d *eventBuilder) claimedID() string {
	if d.Contract.ID != nil {
		return d.home.ID + "/" + slugOr(d.Contract.ID.Value, d.name)
	}
	return d.home.ID + "/" + d.name
}

// idByCaption returns an id for a schema that is shown under its file's name, since
// others have its title. It returns "" for any other event.
func (d *eventBuilder) idByCaption() string {
	if d.Message.Guess == nil || d.Message.Caption == "" || d.Contract.ID != nil {
		return ""
	}
	return d.home.ID + "/" + slugOr(d.Message.Caption)
}

// nameEvents gathers the drafts into events with versions, and gives each its id.
func (j *joiner) nameEvents() {
	claimants := groupBy(j.builders, (*eventBuilder).claimedID)
	j.builders = nil
	taken := make(map[string]bool, len(claimants))
	for _, drafts := range claimants {
		taken[drafts[0].claimedID()] = true
	}
	for _, drafts := range claimants {
		bare, events := drafts[0].claimedID(), distinctEvents(drafts)
		ids := distinctIDs(bare, events, idTraits...)
		for i, versions := range events {
			if len(events) > 1 {
				j.snapshot.Aliases[bare] = append(j.snapshot.Aliases[bare], versions[0].Event)
				if own := versions[0].idByCaption(); own != "" && !taken[own] {
					j.snapshot.Aliases[ids[i]] = append(j.snapshot.Aliases[ids[i]], versions[0].Event)
					ids[i], taken[own] = own, true
				} else if i > 0 && !versions[0].Message.Unnamed {
					versions[0].Findings.Add(collisionFinding(versions[0], events[0][0], bare))
				}
			}
			j.finishEvent(ids[i], versions)
		}
	}
	slices.SortFunc(j.snapshot.Events, compareEvents)
}

func compareEvents(a, b *catalog.Event) int { return cmp.Compare(a.ID, b.ID) }

func collisionFinding(d, other *eventBuilder, id string) catalog.Finding {
	return catalog.Warningf(catalog.RuleCollision, d.Message.At,
		"%s differs from the message at %s, but both would have the id %s, so each has a suffix.", d.Name(), other.Message.At, id).
		WithFix("Give one of them another name, an x-contract id, or another version.")
}

// distinctEvents sorts the drafts that claim one id into events, each a list
// of versions with the latest first.
func distinctEvents(drafts []*eventBuilder) [][]*eventBuilder {
	if len(drafts) == 1 {
		return [][]*eventBuilder{drafts}
	}
	type standing struct {
		addresses   string
		unversioned bool
	}
	var events [][]*eventBuilder
	for _, namesakes := range groupBy(drafts, (*eventBuilder).versionGroup) {
		namesakes = withoutRepeats(namesakes)
		groups := [][]*eventBuilder{namesakes}
		if !areVersions(namesakes) {
			// A schema that states no version does not part those that do.
			groups = groupBy(namesakes, func(d *eventBuilder) standing {
				return standing{d.addresses(), d.Message.Guess != nil && d.Version() == ""}
			})
		}
		for _, group := range groups {
			if areVersions(group) {
				events = append(events, slices.SortedStableFunc(slices.Values(group), latestFirst))
			} else {
				events = slices.AppendSeq(events, slices.Chunk(group, 1))
			}
		}
	}
	return events
}

// versionGroup is what the versions of one event share.
func (d *eventBuilder) versionGroup() string {
	return cmp.Or(d.Contract.ID.Get(), d.Message.Key, d.Name())
}

// contentDigest covers what a definition says.
func (d *eventBuilder) contentDigest() catalog.Digest { return d.digestWith(digestOf) }

func (d *eventBuilder) digestWith(schemaDigest func(catalog.Schema) catalog.Digest) catalog.Digest {
	m := d.Message
	return catalog.DigestOf(m.Name, m.Title, m.Summary, m.Description, d.Version(), string(d.Contract.Status.Get()),
		string(d.Contract.Deprecation.Sunset.Get()), d.Contract.Meaning.Get(), schemaDigest(m.Payload).String(), schemaDigest(m.Headers).String())
}

// withoutRepeats merges definitions that say the same, such as a bundled copy of a document.
func withoutRepeats(drafts []*eventBuilder) []*eventBuilder {
	var kept []*eventBuilder
	for _, repeats := range groupBy(drafts, (*eventBuilder).contentDigest) {
		for _, repeat := range repeats[1:] {
			repeats[0].merge(repeat)
		}
		kept = append(kept, repeats[0])
	}
	return kept
}

func areVersions(drafts []*eventBuilder) bool {
	if len(drafts) == 1 {
		return true
	}
	unversioned := slices.ContainsFunc(drafts, func(d *eventBuilder) bool { return d.Version() == "" })
	return len(groupBy(drafts, func(d *eventBuilder) string { return d.Version() })) == len(drafts) && (!unversioned || startUnversioned(drafts))
}

// startUnversioned reports whether the definition without a version is the first, as OrderPlaced
// is beside OrderPlacedV2. Beside a version 1 or a date, or in latest.json, it may as well be the last.
func startUnversioned(drafts []*eventBuilder) bool {
	return !slices.ContainsFunc(drafts, func(d *eventBuilder) bool {
		if d.Version() == "" {
			return d.Message.FileFormat.Kind != catalog.BareDefinition || copies.IsAlias(d.Message.At.File)
		}
		return !catalog.InRange(d.Version(), ">=2.0.0-0, <1000.0.0-0")
	})
}

func (j *joiner) finishEvent(id string, drafts []*eventBuilder) {
	versions := make([]*catalog.Event, len(drafts))
	for i, d := range drafts {
		versions[i] = d.Event
		d.ID, d.Service, d.Versions = id, d.home.Service, versions
		slices.SortStableFunc(d.Publishers, compareParties)
		slices.SortStableFunc(d.Subscribers, compareParties)
		d.finishOtherSenders()
		d.reportRivals()
		d.Findings = d.Findings.Sorted()
		j.report(d.Findings...)
	}
	j.builders = append(j.builders, drafts...)
	j.snapshot.Events = append(j.snapshot.Events, versions[0])
}
