package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"eventbook/catalog/synthetic"
)

// subject is what is measured.
type subject struct {
	binary string
	runs   int
}

// workload is what it is measured on: a generated catalog, or the folder from.
type workload struct {
	events int
	seed   uint64
	from   string
}

// bench measures one subject on one workload.
type bench struct {
	subject
	*column
	scratch, dir string
	events       []event
	rng          *rand.Rand
}

// event is what the measurements need of the JSON of dump.
type event struct {
	URL, Name, Summary, File string
	Fields                   []struct{ Name string }
}

func measure(ctx context.Context, s subject, w workload) (*column, error) {
	scratch, err := os.MkdirTemp("", "eventbook-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	b := &bench{subject: s, scratch: scratch, dir: filepath.Join(scratch, "catalog"), rng: rand.New(rand.NewPCG(w.seed, 1))}
	if err := b.prepare(ctx, w); err != nil {
		return nil, err
	}
	b.column = &column{title: fmt.Sprintf("%d events", len(b.events)), figures: map[string]string{}}
	for _, step := range []func(context.Context) error{b.measureStart, b.measureCheck, b.measurePortal} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return b.column, nil
}

// prepare writes the catalog as a git checkout, and learns its events.
func (b *bench) prepare(ctx context.Context, w workload) error {
	var files fs.FS = os.DirFS(w.from)
	if w.from == "" {
		files = synthetic.Catalog(w.events, w.seed)
	}
	if err := os.CopyFS(b.dir, files); err != nil {
		return err
	}
	for _, args := range [][]string{{"init", "-q"}, {"add", "-A"}, {"commit", "-qm", "Start"}} {
		args = append([]string{"-C", b.dir, "-c", "user.name=Bench", "-c", "user.email=bench@example.com"}, args...)
		if out, err := exec.CommandContext(ctx, "git", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("git: %s: %w", out, err)
		}
	}
	out, err := exec.CommandContext(ctx, b.binary, "dump", b.dir).Output()
	if err != nil {
		return fmt.Errorf("dump: %w", err)
	}
	// A file written this moment is read again at every reload, which is not the usual case.
	time.Sleep(2 * time.Second)
	return json.Unmarshal(out, &struct{ Events *[]event }{&b.events})
}

// sample returns different events, up to a number of them.
func (b *bench) sample(count int) (events []event) {
	for _, i := range b.rng.Perm(len(b.events))[:min(count, len(b.events))] {
		events = append(events, b.events[i])
	}
	return events
}

// measurePortal takes the figures of one running portal.
func (b *bench) measurePortal(ctx context.Context) error {
	portal, err := b.serve(ctx)
	if err != nil {
		return err
	}
	defer portal.stop()
	if err := portal.await(ctx, "/readyz", ""); err != nil {
		return err
	}
	atReady := portal.peakMegabytes()
	portal.settle()
	for _, step := range []func(context.Context, *server) error{
		b.measureFirstViews, b.measureWeight, b.measureLoad, b.measureSearch, b.measureReload,
	} {
		if err := step(ctx, portal); err != nil {
			return err
		}
	}
	b.add("Peak memory: when ready, after all of the above", "%d MB, %d MB", atReady, portal.peakMegabytes())
	return nil
}
