package copies

import (
	"slices"

	"eventbook/catalog"
)

// mergeUnversioned makes a copy of each definition with no version that equals a version
// of the same name: one of its own service, or one such as v2/gate.json or gate-v2.json beside it.
func (m *merger) mergeUnversioned() {
	type place struct{ source, key, folder, name string }
	placesOf := func(s slot) []place {
		message, file := m.at(s), m.parts[s.part].File
		return []place{{source: catalog.SourceOf(file), key: message.Key}, {folder: UnversionedFolder(file), name: foldedName(message)}}
	}
	var unversioned, versioned []slot
	for _, s := range slices.Concat(m.definitions()...) {
		if versionOf(m.at(s)) == "" {
			unversioned = append(unversioned, s)
		} else {
			versioned = append(versioned, s)
		}
	}
	if len(unversioned) == 0 || len(versioned) == 0 {
		return
	}
	versions := map[place][]slot{}
	for _, s := range versioned {
		for _, p := range placesOf(s) {
			versions[p] = append(versions[p], s)
		}
	}
	for _, s := range unversioned {
		places := placesOf(s)
		found := slices.Concat(versions[places[0]], versions[places[1]])
		slices.SortStableFunc(found, func(a, b slot) int { return catalog.CompareVersions(versionOf(m.at(b)), versionOf(m.at(a))) })
		repeats := func(first slot) bool {
			return samePromises(m.at(s), m.at(first)) && sameRules(m.at(s).Payload, m.at(first).Payload)
		}
		if i := slices.IndexFunc(found[:min(len(found), maxNamesakes)], repeats); i >= 0 {
			m.absorb(found[i], s)
		}
	}
}
