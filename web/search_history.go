package web

import (
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/paging"
	"eventbook/search"
)

var fingerprintPattern = regexp.MustCompile(`^(?:0x)?([0-9a-f]{16})$`)

// byOldFingerprint finds the states that had an Avro fingerprint, the last of
// each version, for a text that is one and that no event has today.
func (r *request) byOldFingerprint(query search.Query) (result search.Result) {
	match := fingerprintPattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(query.Text)))
	if match == nil {
		return result
	}
	archive, err := r.archive(unknownWait)
	if err != nil {
		return result
	}
	seen := map[string]bool{}
	for _, entry := range archive.WithFingerprint(match[1]) {
		id := archive.LastID(entry)
		if seen[id+"@"+entry.Version] {
			continue
		}
		seen[id+"@"+entry.Version] = true
		result.Hits = append(result.Hits, search.Hit{
			Kind: "event", ID: id + "@" + entry.Version, Title: strings.TrimSpace(entry.Title + " " + entry.Version),
			Path: catalog.PinnedPath(id, entry.Version, entry.Pin) + "#fields", Context: "An earlier state", Where: "fingerprint",
			Snippet: []search.Fragment{{Text: match[1], Match: true}},
		})
	}
	result.Total = len(result.Hits)
	result.Hits, _ = paging.Cut(result.Hits, query.Offset, query.PageSize())
	return result
}
