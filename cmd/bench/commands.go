package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// commandTime is what one run of a command took.
type commandTime struct{ wall, cpu time.Duration }

func (c commandTime) String() string {
	return fmt.Sprintf("%s (CPU %s)", seconds(c.wall), seconds(c.cpu))
}

// command runs eventbook. The status 1 is a verdict, and no failure.
func (b *bench) command(ctx context.Context, stdin io.Reader, args ...string) (commandTime, error) {
	var stderr strings.Builder
	cmd, started := exec.CommandContext(ctx, b.binary, args...), time.Now()
	cmd.Stdin, cmd.Stderr = stdin, &stderr
	if err := cmd.Run(); err != nil {
		if exit, ran := errors.AsType[*exec.ExitError](err); !ran || exit.ExitCode() != 1 {
			return commandTime{}, fmt.Errorf("%s: %s: %w", args[0], &stderr, err)
		}
	}
	state := cmd.ProcessState
	return commandTime{time.Since(started), state.UserTime() + state.SystemTime()}, nil
}

func (b *bench) measureCheck(ctx context.Context) error {
	taken, err := b.command(ctx, nil, "check", b.dir)
	if err != nil {
		return err
	}
	b.add("`check`", "%s", taken)
	if b.workload.home != "" {
		// The branches are those of a source.
		return nil
	}
	taken, err = b.checkProposal(ctx)
	b.add("`check --base`", "%s", taken)
	return err
}

// checkProposal reviews a branch that rewords one event. It has a work tree of its own, so that the portal's files stay as they are.
func (b *bench) checkProposal(ctx context.Context) (commandTime, error) {
	dir := filepath.Join(b.scratch, "proposal")
	if err := git(ctx, b.dir, []string{"worktree", "add", "-q", "--detach", dir, branch(0)}); err != nil {
		return commandTime{}, err
	}
	return b.command(ctx, nil, "check", filepath.Join(dir, b.workload.root), "--base", "HEAD~1")
}

// timedReader is an empty input that notes when it is reached.
type timedReader struct{ started time.Time }

func (s *timedReader) Read([]byte) (int, error) {
	s.started = time.Now()
	return 0, io.EOF
}

// measureValidate leaves the load out: the time counts from when the command
// has taken more than a pipe holds.
func (b *bench) measureValidate(ctx context.Context) error {
	const payloads, pipeful = 50_000, 128 << 10
	if b.events[0].example == "" {
		return nil
	}
	line, watch := b.events[0].example+"\n", &timedReader{}
	first, rest := strings.Repeat(line, pipeful/len(line)+1), strings.Repeat(line, payloads)
	_, err := b.command(ctx, io.MultiReader(strings.NewReader(first), watch, strings.NewReader(rest)), "validate", b.dir, b.events[0].id)
	if err == nil {
		b.add("`validate`", "%.0f payloads/s of %d bytes", payloads/time.Since(watch.started).Seconds(), len(line))
	}
	return err
}

// measureCommands times each command once. The export finds the history in the cache.
func (b *bench) measureCommands(ctx context.Context) error {
	event := b.events[0]
	for _, row := range []struct {
		label string
		args  []string
	}{
		{"dump", []string{"dump", b.dir}},
		{"diff", []string{"diff", "HEAD", branch(0), "--dir", b.dir}},
		{"validate", []string{"validate", b.dir, event.id}},
		{"fixtures", []string{"fixtures", b.dir, event.id, "--out", filepath.Join(b.scratch, "fixtures")}},
		{"notify", []string{"notify", b.dir, "--since", "HEAD~1", "--sunsets", "--dry-run"}},
		{"export", []string{"export", b.dir, "--out", filepath.Join(b.scratch, "export"), "--cache", b.cache()}},
		{"init", []string{"init", filepath.Join(b.scratch, "new")}},
		{"version", []string{"version"}},
	} {
		taken, err := b.command(ctx, strings.NewReader(event.example), row.args...)
		if err != nil {
			return err
		}
		b.add("`eventbook "+row.label+"`", "%s", taken)
	}
	return nil
}
