package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/change"
	"eventbook/catalog/lint"
	"eventbook/catalog/load"
	"eventbook/catalog/report"
	"eventbook/catalog/tree"
)

type checkFlags struct {
	scanFlags
	format string
	base   string
	advice bool
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Report what is wrong with, or missing from, a folder's contracts",
		Long: "Check holds the contracts in DIR, or in the current folder, against every rule.\n" +
			"With --base it also reviews what has changed since the merge base with REF.\n" +
			"It exits with 1 if it finds an error or a change that fails, and with 2 if it cannot run.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.check(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr(), append(args, ".")[0])
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.format, "format", string(report.Text), "write the result as `FORMAT`: text, json, markdown, github or sarif")
	cmd.Flags().StringVar(&flags.base, "base", "", "review the changes since the merge base with `REF`")
	cmd.Flags().BoolVar(&flags.advice, "advice", false, "list advice, and do not only count it")
	return cmd
}

func (f *checkFlags) check(ctx context.Context, stdout, stderr io.Writer, dir string) error {
	format, err := report.ParseFormat(f.format)
	if err != nil {
		return err
	}
	folder, loaded, err := f.load(ctx, dir)
	if err != nil {
		return err
	}
	snapshot := loaded.Snapshot
	checked, err := new(lint.Checker).Check(ctx, snapshot, catalog.Today())
	if err != nil {
		return err
	}
	if len(snapshot.Services)+len(snapshot.Types)+len(checked.Findings) == 0 {
		fmt.Fprintf(stderr, "eventbook: found no contracts in %s\n", dir)
	}
	// The snapshot gives only the files that the portal may serve, and no broken one.
	root, err := os.OpenRoot(folder.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	result := report.Result{Report: checked, Files: root.FS(), Dir: filepath.ToSlash(dir), Prefix: prefixOf(folder), Advice: f.advice}
	if f.base != "" {
		if result.Changes, err = f.sinceBase(ctx, folder, loaded); err != nil {
			return err
		}
	}
	if err := report.Write(stdout, format, result); err != nil {
		return err
	}
	if result.Failed() {
		return errFound
	}
	return nil
}

// sinceBase reviews the work tree against its merge base with a ref.
func (f *checkFlags) sinceBase(ctx context.Context, folder *tree.Folder, now *load.Result) (*change.Report, error) {
	base, err := revision(ctx, folder, f.base)
	if err != nil {
		return nil, fmt.Errorf("--base %w", err)
	}
	if head := folder.Checkout.Head(ctx).Commit; head != "" {
		if base, err = folder.Checkout.MergeBase(ctx, base, head); err != nil {
			return nil, err
		}
	}
	before, err := f.loadCommit(ctx, folder, base, now.Snapshot.Config, now)
	if err != nil {
		return nil, err
	}
	return change.Compare(before.Snapshot, now.Snapshot, catalog.Today()), nil
}

// prefixOf returns a folder's path from the root of its checkout. Without one,
// the current folder is taken for the root, as it is in CI.
func prefixOf(folder *tree.Folder) string {
	if folder.Checkout != nil {
		return folder.Checkout.Prefix
	}
	current, _ := os.Getwd()
	current, _ = filepath.EvalSymlinks(current)
	if prefix, err := filepath.Rel(current, folder.Dir); err == nil && filepath.IsLocal(prefix) {
		return filepath.ToSlash(prefix)
	}
	return ""
}
