package history

import (
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

// maxCompared is the most earlier versions that an event is compared with.
const maxCompared = 30

// Matrix says which versions of the event a reader of each can read. It is
// empty for an event with one version, or one that is gone.
func (t *Timeline) Matrix(ctx context.Context) (change.VersionMatrix, error) {
	if t.Latest == nil || len(t.Versions) < 2 {
		return change.VersionMatrix{}, nil
	}
	earlier, err := t.EarlierPayloads(ctx, t.Latest, maxCompared)
	if err != nil || len(earlier) == 0 {
		return change.VersionMatrix{}, err
	}
	grid := change.Matrix(append(earlier, t.Latest))
	grid.Omitted = len(t.Versions) - len(grid.Versions)
	return grid, nil
}

// MatrixLoads returns how many old states Matrix may have to load from git.
func (t *Timeline) MatrixLoads() int {
	payloads := map[catalog.Digest]bool{}
	for _, s := range t.Versions {
		if s.Event == nil && t.Latest != nil && s.Entry.Origin.Payload != payloadDigest(t.Latest) {
			payloads[s.Entry.Origin.Payload] = true
		}
	}
	return len(payloads)
}

// EarlierPayloads is EarlierVersions for a caller that looks only at versions and payloads.
// Most versions keep the payload, and then another stands in for them unloaded.
func (t *Timeline) EarlierPayloads(ctx context.Context, event *catalog.Event, fromGit int) ([]*catalog.Event, error) {
	known := []*catalog.Event{event}
	return t.earlierVersions(event.Version(), fromGit, func(s State) (*catalog.Event, error) {
		if s.Event != nil {
			return s.Event, nil
		}
		if i := slices.IndexFunc(known, func(e *catalog.Event) bool { return payloadDigest(e) == s.Entry.Origin.Payload }); i >= 0 {
			standIn := *known[i]
			standIn.Contract.Version = &catalog.Text{Value: s.Version}
			return &standIn, nil
		}
		loaded, err := t.Load(ctx, s)
		known = append(known, loaded)
		return loaded, err
	})
}

func payloadDigest(event *catalog.Event) catalog.Digest {
	if event.Message.Payload == nil {
		return catalog.Digest{}
	}
	return event.Message.Payload.Digest()
}
