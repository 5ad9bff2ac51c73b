// Package git asks the git command about a checkout. It only ever reads one.
package git

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// command prepares git to run in a folder.
func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	// A checkout's own configuration could otherwise name a program to run.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", dir, "-c", "core.fsmonitor=false"}, args...)...)
	// Within a git hook, these variables point at the repository that runs the hook.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE" || name == "GIT_PREFIX"
	})
	cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	return cmd
}

// output runs git and returns what it prints.
func output(ctx context.Context, dir string, args ...string) (string, error) {
	return outputFor(ctx, dir, "", args...)
}

// outputFor is output for a command that reads some input.
func outputFor(ctx context.Context, dir, input string, args ...string) (string, error) {
	cmd := command(ctx, dir, args...)
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	var stdout strings.Builder
	var stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		reason, _, _ := strings.Cut(stderr.String(), "\n")
		return "", fmt.Errorf("git %s: %s (%w)", args[0], reason, err)
	}
	return stdout.String(), nil
}
