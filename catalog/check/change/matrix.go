package change

import (
	"fmt"
	"slices"

	"eventbook/catalog"
)

// MaxMatrix is the most versions that a matrix shows. Breaches are looked for in all.
const MaxMatrix = 12

// VersionMatrix says which versions of an event a reader of each can read.
type VersionMatrix struct {
	// Versions has the latest first.
	Versions []string
	// Reads holds the verdict on a reader of one version, first index, and a
	// writer of another. Show its Declared answer.
	Reads [][]Verdict
	// Omitted counts the older versions that are left out.
	Omitted int
	// Breaches are the promises of the latest version that do not hold.
	Breaches []Breach
}

// Breach is a promise that two versions do not keep.
type Breach struct {
	// Key is "replay.versions" or "compatibility".
	Key            string
	Reader, Writer string
	Message        string
}

// Matrix compares the payloads of an event's versions, given in any order.
func Matrix(versions []*catalog.Event) VersionMatrix {
	versions = slices.SortedStableFunc(slices.Values(versions), func(a, b *catalog.Event) int { return catalog.CompareVersions(b.Version(), a.Version()) })
	j, shown := new(comparer), versions[:min(len(versions), MaxMatrix)]
	grid := VersionMatrix{Omitted: len(versions) - len(shown)}
	for _, reader := range shown {
		row := make([]Verdict, len(shown))
		for i, writer := range shown {
			row[i] = j.verdict(reader.Message.Payload, writer.Message.Payload)
		}
		grid.Versions, grid.Reads = append(grid.Versions, reader.Version()), append(grid.Reads, row)
	}
	for i := 1; i < len(versions); i++ {
		grid.checkPromises(j, versions[0], versions[i], i == 1)
	}
	return grid
}

// checkPromises checks the latest version's promises against an earlier version.
func (g *VersionMatrix) checkPromises(j *comparer, latest, earlier *catalog.Event, previous bool) {
	check := func(key, promise string, reader, writer *catalog.Event) {
		verdict := j.declaredCompatibility(reader.Message.Payload, writer.Message.Payload)
		if verdict.Answer == catalog.Yes {
			return
		}
		outcome := map[catalog.Answer]string{catalog.No: "cannot read", catalog.Unknown: "is not known to read"}[verdict.Answer]
		message := fmt.Sprintf("%s, but a reader of %s %s %s.", promise, reader.Version(), outcome, writer.Version())
		if reason := verdict.Reasons[0]; reason.Path != "" {
			message += " See the field " + reason.Path + "."
		}
		g.Breaches = append(g.Breaches, Breach{key, reader.Version(), writer.Version(), message + " " + verdict.Reasons[0].Message})
	}
	if replayed := latest.Contract.Replay.Versions; replayed != nil && catalog.InRange(earlier.Version(), replayed.Value) {
		check("replay.versions", "A replay delivers the versions "+replayed.Value, latest, earlier)
	}
	declared := latest.Contract.Compatibility.Get()
	m := parseCompatibilityMode(declared)
	if m.backward && (previous || m.transitive) {
		check("compatibility", "The declared compatibility is "+declared, latest, earlier)
	}
	if m.forward && (previous || m.transitive) {
		check("compatibility", "The declared compatibility is "+declared, earlier, latest)
	}
}
