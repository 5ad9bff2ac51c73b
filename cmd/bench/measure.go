package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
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
	id, url, name, field string
	// summary is the start of the event's prose, which file holds once. The example may be empty.
	summary, file, example string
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
	b.dir = filepath.Join(b.dir, b.workload.root)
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
	b.add("Events", "%d", len(loaded.Snapshot.Events))
	b.events = rewordableEvents(loaded.Snapshot.Events, files)
	if len(b.events) == 0 {
		return errors.New("no event has fields, and a summary or a description to edit")
	}
	return nil
}

// plainWords matches the start of a text, as far as no format would have escaped or wrapped it.
var plainWords = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9 ]{8,60}`)

// rewordableEvents returns the events that have fields, and prose that can be found in their file.
func rewordableEvents(events []*catalog.Event, files tree.Tree) (found []event) {
	var file string
	var content []byte
	for _, e := range events {
		if e.Message.At.File != file {
			file = e.Message.At.File
			content, _, _ = files.Read(file)
		}
		summary := plainWords.FindString(cmp.Or(e.Message.Summary, e.Message.Description))
		if summary != "" && bytes.Count(content, []byte(summary)) == 1 && e.Message.Payload != nil && len(e.Message.Payload.Root().Fields) > 0 {
			found = append(found, eventOf(e, summary))
		}
	}
	return found
}

func eventOf(e *catalog.Event, summary string) event {
	// The copies let the files go, which would slow this process's collections.
	known := event{
		id: e.ID, url: e.Path(), name: strings.Clone(e.Name()), summary: strings.Clone(summary), file: e.Message.At.File,
		field: strings.Clone(e.Message.Payload.Root().Fields[0].Name), service: e.Service.Path(),
	}
	if len(e.Examples) > 0 {
		known.example = string(e.Examples[0].Payload)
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
