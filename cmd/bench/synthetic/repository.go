package synthetic

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path"
	"slices"
	"testing/fstest"
	"time"
)

const (
	// One commit in sharedEvery edits the shared headers, and one in raisedEvery raises a service's version.
	sharedEvery = 500
	raisedEvery = 4
)

// WriteRepository makes an empty folder a checkout of the catalog, whose branch
// main has a number of commits. The first adds every file, and each of the
// others rewords one event or, now and then in AsyncAPI, edits the headers that all events share.
func (s Shape) WriteRepository(ctx context.Context, dir string, commits int) error {
	for _, step := range []struct {
		args  []string
		input []byte
	}{
		{args: []string{"init", "-q", "-b", "main"}},
		{args: []string{"fast-import", "--quiet"}, input: s.history(commits)},
		{args: []string{"reset", "-q", "--hard"}},
	} {
		cmd := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, step.args...)...)
		cmd.Stdin = bytes.NewReader(step.input)
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %s (%w)", step.args[0], out, err)
		}
	}
	return nil
}

// history returns the commits in the format of git fast-import.
func (s Shape) history(commits int) []byte {
	written := s.write()
	files, summaries, rng := written.files, *written.summaries, rand.New(rand.NewPCG(s.Seed, 1))
	names := slices.Sorted(maps.Keys(files))
	documents := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return path.Base(name) != "asyncapi.yaml" })
	var stream bytes.Buffer
	writeCommit(&stream, 0, files, names...)
	for n := 1; n < commits; n++ {
		if len(summaries) > 0 {
			chosen := summaries[rng.IntN(len(summaries))]
			file := files[chosen.file]
			file.Data = bytes.Replace(file.Data, []byte(chosen.text), fmt.Appendf(nil, "%s Reworded %d.", chosen.text, n), 1)
			writeCommit(&stream, n, files, chosen.file)
			continue
		}
		name := documents[rng.IntN(len(documents))]
		if n%sharedEvery == sharedEvery/2 {
			name = SharedHeaders
			files[name].Data = fmt.Appendf(files[name].Data, "  extra%d:\n    type: string\n", n)
		} else {
			files[name].Data = edited(files[name].Data, n, rng)
		}
		writeCommit(&stream, n, files, name)
	}
	return stream.Bytes()
}

// edited rewords one event of a document, and sometimes raises the version of them all.
func edited(document []byte, n int, rng *rand.Rand) []byte {
	const version, summary = "\n  version: ", "\n      summary: "
	if n%raisedEvery == 0 {
		head, rest, _ := bytes.Cut(document, []byte(version))
		document = fmt.Appendf(nil, "%s%s1.%d.0%s", head, version, n, rest[bytes.IndexByte(rest, '\n'):])
	}
	parts := bytes.Split(document, []byte(summary))
	i := 1 + rng.IntN(len(parts)-1)
	parts[i] = append([]byte(deeds[rng.IntN(len(deeds))]+" "), parts[i]...)
	return bytes.Join(parts, []byte(summary))
}

func writeCommit(stream *bytes.Buffer, n int, files fstest.MapFS, names ...string) {
	when := time.Date(2025, time.January, 1, n, 0, 0, 0, time.UTC)
	subject := fmt.Sprintf("Change %d", n)
	fmt.Fprintf(stream, "commit refs/heads/main\ncommitter Harbour team <harbour@example.com> %d +0000\ndata %d\n%s\n", when.Unix(), len(subject), subject)
	for _, name := range names {
		fmt.Fprintf(stream, "M 100644 inline %s\ndata %d\n%s\n", name, len(files[name].Data), files[name].Data)
	}
}
