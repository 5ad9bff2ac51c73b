package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"eventbook/cmd/bench/synthetic"
)

// workload is a catalog to measure on.
type workload struct {
	title string
	// write makes an empty folder a git checkout of the catalog.
	write func(ctx context.Context, dir string) error
	// root is the folder, from that one, that Eventbook is given.
	root string
	// home is the folder, from the root, of the events that are asked for.
	home string
	// shared says that the file to edit is the one that all events share.
	shared bool
}

func defaultShape(events int, seed uint64) synthetic.Shape {
	return synthetic.Shape{Events: events, PerService: 10, Seed: seed}
}

func generatedWorkload(title string, shape synthetic.Shape, commits int) workload {
	return workload{title: title, write: func(ctx context.Context, dir string) error { return shape.WriteRepository(ctx, dir, commits) }}
}

// copiedWorkload is a folder that the user names. If it is in a checkout, it
// is measured in a clone, as it is committed. Otherwise it gets one commit.
func copiedWorkload(from string) workload {
	out, err := exec.Command("git", "-C", from, "rev-parse", "--show-toplevel", "--show-prefix").Output()
	if err != nil {
		return workload{title: filepath.Base(from), write: func(ctx context.Context, dir string) error { return commitFiles(ctx, dir, os.DirFS(from)) }}
	}
	top, prefix, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	return workload{title: filepath.Join(filepath.Base(top), prefix), root: prefix, write: func(ctx context.Context, dir string) error {
		return git(ctx, dir, []string{"clone", "-q", top, "."}, []string{"switch", "-qC", "measured"})
	}}
}

// commitFiles commits files to a folder, which becomes a checkout if it is none.
func commitFiles(ctx context.Context, dir string, files fs.FS) error {
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	return git(ctx, dir, []string{"init", "-q"}, []string{"add", "-A"}, []string{"commit", "-qm", "Add files"})
}

func git(ctx context.Context, dir string, commands ...[]string) error {
	for _, args := range commands {
		settings := []string{"-C", dir, "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}
		if out, err := exec.CommandContext(ctx, "git", append(settings, args...)...).CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %s: %w", args[0], out, err)
		}
	}
	return nil
}
