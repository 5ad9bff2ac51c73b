package main

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"eventbook/catalog/source/git/gittest"
	"eventbook/contracts"
)

var (
	// A command starts a line, a pipe's next part or a step of a CI job, and ends at a comment or a redirection.
	commandLine = regexp.MustCompile(`(?m)(?:^\s*(?:- )?|\| |(?:run|script): )(?:\./)?(?:bin/)?eventbook ([a-z]+.*?)\s*(?: [#|>].*)?$`)
	shellWord   = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	placeholder = regexp.MustCompile(`\[|\b(DIR|OLD|REF|EVENT|URL)\b`)
	flagName    = regexp.MustCompile(`(?:^|[\s\[])--([a-z][a-z-]*)(?:$|[\s\]=])`)
	variable    = regexp.MustCompile(`EVENTBOOK_([A-Z][A-Z_]*)`)
)

func commandsIn(code string) (lines []string) {
	for _, match := range commandLine.FindAllStringSubmatch(strings.ReplaceAll(code, "\\\n", " "), -1) {
		lines = append(lines, match[1])
	}
	return lines
}

// workspace is the checkout that the manual's commands assume, with the sample in contracts.
func workspace(t *testing.T) string {
	t.Helper()
	repo := gittest.New(t, "-- scan.json --\n{}\n-- more.jsonl --\n{}\n")
	if err := os.CopyFS(repo.Path("contracts"), contracts.FS()); err != nil {
		t.Fatal(err)
	}
	repo.Commit("Add the sample")
	repo.Git("update-ref", "refs/remotes/origin/main", "HEAD")
	return repo.Dir
}

func TestDocsCommandsRun(t *testing.T) {
	all, ran := snippets(t), 0
	t.Chdir(workspace(t))
	for _, s := range all {
		for _, line := range commandsIn(s.text) {
			var args []string
			for _, word := range shellWord.FindAllString(line, -1) {
				// The only variables are those in which CI names the base.
				args = append(args, os.Expand(strings.Trim(word, `'"`), func(string) string { return "main" }))
			}
			runnable, err := parseCommand(line, args)
			if runnable {
				ran, err = ran+1, runCommand(t.Context(), args)
			}
			if err != nil && !errors.Is(err, errFound) {
				t.Errorf("%s: eventbook %s: %v", s.at, line, err)
			}
		}
	}
	if ran == 0 {
		t.Error("found no command")
	}
}

// parseCommand checks a command and its flags. One that is a synopsis, a mere
// mention or in need of another system cannot be run.
func parseCommand(line string, args []string) (runnable bool, err error) {
	root := rootCommand()
	root.InitDefaultCompletionCmd()
	cmd, rest, err := root.Find(args)
	if err != nil {
		return false, err
	}
	for _, name := range flagName.FindAllStringSubmatch(line, -1) {
		if cmd.Flag(name[1]) == nil {
			return false, errors.New("it has no flag --" + name[1])
		}
	}
	if placeholder.MatchString(line) {
		return false, nil
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return false, err
	}
	given := cmd.Flags().Args()
	if err := cmd.ValidateArgs(given); err != nil && len(given) > 0 {
		return false, err
	} else if err != nil {
		return false, nil //nolint:nilerr // Prose names a command without its arguments.
	}
	remote := slices.ContainsFunc([]string{"registry", "salesforce", "prometheus", "oidc-issuer"}, cmd.Flags().Changed)
	return !remote && !slices.ContainsFunc(given, func(arg string) bool { return strings.Contains(arg, ":") }), nil
}

// runCommand runs a command, and stops a portal once it is ready.
func runCommand(ctx context.Context, args []string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if args[0] == "serve" {
		args = append(args, "--addr", "127.0.0.1:0")
	}
	if args[0] == "notify" {
		// Whoever runs the tests may have real webhooks in the environment.
		args = append(args, "--dry-run")
	}
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(strings.NewReader("{}"))
	root.SetOut(io.Discard)
	root.SetErr(stopWhenReady(stop))
	return root.ExecuteContext(ctx)
}

type stopWhenReady func()

func (stop stopWhenReady) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "Search is ready") {
		stop()
	}
	return len(line), nil
}

func TestDocsListExactlyTheFlags(t *testing.T) {
	flags := map[string]bool{"help": true}
	for _, cmd := range rootCommand().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { flags[flag.Name] = true })
	}
	unnamed := maps.Clone(flags)
	named := func(where, flag string) {
		if delete(unnamed, flag); !flags[flag] {
			t.Errorf("%s: there is no flag --%s", where, flag)
		}
	}
	for _, s := range snippets(t) {
		ours := commandsIn(s.text)
		if strings.HasPrefix(s.text, "--") {
			ours = append(ours, s.text)
		}
		for _, match := range flagName.FindAllStringSubmatch(strings.Join(ours, " "), -1) {
			named(s.at.String(), match[1])
		}
	}
	for name, page := range pages(t, "docs/deploy/*", "Dockerfile") {
		for _, match := range variable.FindAllStringSubmatch(page, -1) {
			// The teams' webhooks have no flag, and it is curl that sends a subscriber's token.
			if !strings.HasPrefix(match[1], "NOTIFY_") && match[1] != "TOKEN" {
				named(name, strings.ToLower(strings.ReplaceAll(match[1], "_", "-")))
			}
		}
	}
	if len(unnamed) > 0 {
		t.Errorf("the manual lacks %q", slices.Sorted(maps.Keys(unnamed)))
	}
}
