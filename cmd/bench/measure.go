package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source/tree"
)

// benchTarget is what is measured.
type benchTarget struct {
	binary string
	runs   int
	seed   uint64
}

// bench measures one subject on one workload.
type bench struct {
	benchTarget
	*column
	workload     workload
	scratch, dir string
	events       []event
	rng          *rand.Rand
}

// step takes some of a column's figures.
type step func(*bench, context.Context) error

// event is what the measurements need of one.
type event struct {
	id, url, name, summary, file, field, example string
	// service, team, domain and channel are the paths of pages, or empty.
	service, team, domain, channel string
}

func measure(ctx context.Context, s benchTarget, w workload, steps []step) (*column, error) {
	scratch, err := os.MkdirTemp("", "eventbook-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	// A workload's sources lie beside its folder.
	if err := os.Setenv("EVENTBOOK_ALLOW_PATH", scratch); err != nil {
		return nil, err
	}
	fmt.Fprintf(os.Stderr, "\n%s\n", w.title)
	b := &bench{
		benchTarget: s, workload: w, column: &column{title: w.title, figures: map[string]string{}},
		scratch: scratch, dir: filepath.Join(scratch, "catalog"), rng: rand.New(rand.NewPCG(s.seed, 1)),
	}
	for _, step := range append([]step{(*bench).prepare}, steps...) {
		if err := step(b, ctx); err != nil {
			return nil, err
		}
	}
	return b.column, nil
}

// prepare writes the catalog, learns its events, and proposes changes to some.
func (b *bench) prepare(ctx context.Context) error {
	if err := os.Mkdir(b.dir, 0o700); err != nil {
		return err
	}
	if err := b.workload.write(ctx, b.dir); err != nil {
		return err
	}
	if err := b.loadEvents(ctx); err != nil {
		return err
	}
	err := b.propose(ctx)
	debug.FreeOSMemory()
	// A file written this moment is read again at every reload, which is not the usual case.
	time.Sleep(2 * time.Second)
	return err
}

func (b *bench) home() string { return filepath.Join(b.dir, b.workload.home) }

func (b *bench) loadEvents(ctx context.Context) error {
	folder, err := tree.OpenFolder(ctx, b.home())
	if err != nil {
		return err
	}
	files, err := folder.Scan(ctx)
	if err != nil {
		return err
	}
	loaded, err := load.Load(ctx, files, load.Options{}, nil)
	if err != nil {
		return err
	}
	for _, e := range loaded.Snapshot.Events {
		if e.Message.Summary != "" && len(e.Examples) > 0 && e.Message.Payload != nil && len(e.Message.Payload.Root().Fields) > 0 {
			b.events = append(b.events, eventOf(e))
		}
	}
	if len(b.events) == 0 {
		return errors.New("no event has a summary, fields and an example")
	}
	return nil
}

func eventOf(e *catalog.Event) event {
	// The copies let the files go, which would slow this process's collections.
	known := event{
		id: e.ID, url: e.Path(), name: strings.Clone(e.Name()), summary: strings.Clone(e.Message.Summary), file: e.Message.At.File,
		field: strings.Clone(e.Message.Payload.Root().Fields[0].Name), example: string(e.Examples[0].Payload), service: e.Service.Path(),
	}
	if e.Owner != nil {
		known.team = e.Owner.Path()
	}
	if e.Domain != nil {
		known.domain = e.Domain.Path()
	}
	if len(e.Channels) > 0 && e.Channels[0].Channel != nil {
		known.channel = e.Channels[0].Channel.Path()
	}
	return known
}

// sample returns different events, up to a number of them.
func (b *bench) sample(count int) (events []event) {
	for _, i := range b.rng.Perm(len(b.events))[:min(count, len(b.events))] {
		events = append(events, b.events[i])
	}
	return events
}

// insert saves a word before a text in a file.
func (b *bench) insert(file, word, before string) error {
	name := filepath.Join(b.home(), file)
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	if !bytes.Contains(content, []byte(before)) {
		return fmt.Errorf("%s does not hold %q", file, before)
	}
	return os.WriteFile(name, bytes.Replace(content, []byte(before), []byte(word+" "+before), 1), 0o600)
}
