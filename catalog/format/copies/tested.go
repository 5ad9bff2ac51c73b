package copies

import (
	"path"
	"regexp"
	"slices"

	"eventbook/catalog"
)

var testFolder = regexp.MustCompile(`(?i)(^|/)(_*tests?_*|test-?data|fixtures|spec/support)(/|$)`)

// mergeTestCopies makes a copy of each definition among the tests that has the
// name and top-level fields of one outside them. Its folder would give it another service.
func (m *merger) mergeTestCopies() {
	var tested, others []slot
	for _, s := range slices.Concat(m.definitions()...) {
		if _, file := catalog.SplitSource(m.parts[s.part].File); testFolder.MatchString(path.Dir(file)) && len(m.at(s).Routes) == 0 {
			tested = append(tested, s)
		} else {
			others = append(others, s)
		}
	}
	if len(tested) == 0 {
		return
	}
	originals := map[string][]slot{}
	for _, s := range others {
		if key := RenderingKey(m.at(s)); key != "" && len(originals[key]) < maxNamesakes {
			originals[key] = append(originals[key], s)
		}
	}
	for _, s := range tested {
		if guess := m.at(s).Guess; guess != nil && guess.Reason == catalog.Configured {
			continue
		}
		namesakes := originals[RenderingKey(m.at(s))]
		if i := slices.IndexFunc(namesakes, func(first slot) bool { return versionOf(m.at(s)) == versionOf(m.at(first)) }); i >= 0 {
			m.reportDifference(s.part, m.at(s), m.at(namesakes[i]))
			m.absorb(namesakes[i], s)
		}
	}
}
