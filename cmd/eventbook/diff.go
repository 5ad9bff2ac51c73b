package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/report"
	"eventbook/catalog/schema"
	"eventbook/catalog/source/tree"
)

type diffFlags struct {
	scanFlags
	format, dir string
}

func diffCommand() *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changes between two files, folders or git refs, and whom it breaks",
		Long: "Diff compares two schema files, two AsyncAPI documents, two folders or two git refs.\n" +
			"A folder may be compared with a ref. A path wins over a ref of the same name.\n" +
			"It exits with 1 if a change fails its review, and with 2 if it cannot run.",
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.diff(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr(), [2]string(args))
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.format, "format", string(report.Text), "write the result as `FORMAT`: text, json or markdown")
	cmd.Flags().StringVar(&flags.dir, "dir", "", "read refs in the folder `DIR` of a checkout (default: the folder compared with, or the current one)")
	return cmd
}

// diffSide is one side of a comparison: a catalog, or what a schema file defines.
type diffSide struct {
	loadedSide
	definitions []schema.Definition
	// dir is the folder that its positions start from, as the user would write it.
	dir     string
	folders report.Folders
	// excluded is what its own configuration leaves out.
	excluded catalog.Patterns
}

func (f *diffFlags) diff(ctx context.Context, stdout, stderr io.Writer, names [2]string) error {
	format, err := report.ParseFormat(f.format)
	if err != nil || !slices.Contains([]report.Format{report.Text, report.JSON, report.Markdown}, format) {
		return fmt.Errorf("%q is not a format of diff: choose text, json or markdown", f.format)
	}
	var states [2]diffSide
	for i, name := range slices.Backward(names[:]) {
		if states[i], err = f.read(ctx, name, names[1-i], states[1]); err != nil {
			return err
		}
	}
	changes, err := compare(stderr, states, names)
	if err != nil {
		return err
	}
	review := report.Review{Report: changes, Dir: filepath.ToSlash(states[1].dir), Folders: states[1].folders}
	if old, now := states[0], states[1]; now.definitions == nil {
		review.Design = design.OfChange(changes, change.Base{Fork: old.Snapshot, Tip: old.Snapshot}, now.Snapshot, catalog.Today())
	}
	if err := review.Write(stdout, format); err != nil {
		return err
	}
	if changes.Failed() || review.Design.Failed() {
		return errFound
	}
	return nil
}

func compare(stderr io.Writer, states [2]diffSide, names [2]string) (*change.Report, error) {
	old, now := states[0], states[1]
	switch {
	case old.definitions != nil && now.definitions != nil:
		return change.SchemaFiles(old.definitions, now.definitions, catalog.Today()), nil
	case old.definitions != nil || now.definitions != nil:
		return nil, fmt.Errorf("only one of %s and %s is a schema file, which can be compared only with another", names[0], names[1])
	case old.empty() && now.empty():
		return nil, fmt.Errorf("found no contracts in %s or in %s", names[0], names[1])
	}
	if err := tree.RequireComparable(old.Side, now.Side); err != nil {
		return nil, fmt.Errorf("cannot compare: %w", err)
	}
	for i, name := range names {
		if states[i].empty() {
			fmt.Fprintf(stderr, "eventbook: found no contracts in %s\n", name)
		}
	}
	return change.Compare(old.Snapshot, now.Snapshot, catalog.Today()), nil
}

func (s diffSide) empty() bool {
	return len(s.Snapshot.Services)+len(s.Snapshot.Types)+len(s.Snapshot.Findings) == 0
}

// read loads one side. For the old side, later is the new one.
func (f *diffFlags) read(ctx context.Context, name, other string, later diffSide) (diffSide, error) {
	info, err := os.Stat(name)
	switch {
	case err == nil && info.IsDir():
		return f.readFolder(ctx, name, later)
	case err == nil:
		return readFile(ctx, name)
	case errors.Is(err, os.ErrPermission):
		return diffSide{}, err
	}
	dir := f.dir
	if info, err := os.Stat(other); err == nil && !info.IsDir() {
		return diffSide{}, fmt.Errorf("the file %s does not exist", name)
	} else if err == nil && dir == "" {
		dir = other
	}
	return f.readRef(ctx, dir, name, later)
}

// readFolder reads a folder, with the files that a sparse checkout leaves out of it.
func (f *diffFlags) readFolder(ctx context.Context, dir string, later diffSide) (diffSide, error) {
	folder, err := tree.OpenFolder(ctx, dir)
	if err != nil {
		return diffSide{}, err
	}
	view, err := f.scan(ctx, folder, nil)
	if err != nil {
		return diffSide{}, err
	}
	loaded, err := f.loadSide(ctx, dir, view, tree.Complete(view.Tree()), later.result)
	if err != nil {
		return diffSide{}, err
	}
	return diffSide{loadedSide: loaded, dir: dir, folders: view.Folders(), excluded: loaded.Snapshot.Config.Exclude}, nil
}

// readRef reads a folder at a ref, without what the folder excludes today. What
// the later side excludes itself is part of the change, and so hides nothing.
func (f *diffFlags) readRef(ctx context.Context, dir, ref string, later diffSide) (s diffSide, err error) {
	folder, err := tree.OpenFolder(ctx, filepath.Clean(dir))
	if err != nil {
		return s, err
	}
	commit, err := resolveRef(ctx, folder, ref)
	if err != nil {
		return s, fmt.Errorf("%w, and no file or folder has that name", err)
	}
	view, err := f.scan(ctx, folder, nil)
	if err != nil {
		return s, err
	}
	withdrawn, err := excludedBy(ctx, view, nil)
	if err == nil {
		view, err = view.At(ctx, "", commit)
	}
	if err == nil {
		s.excluded, err = excludedBy(ctx, view, &catalog.Config{})
	}
	if err != nil {
		return s, err
	}
	withdrawn = slices.DeleteFunc(withdrawn, func(pattern string) bool { return slices.Contains(later.excluded, pattern) })
	s.dir, s.folders = dir, view.Folders()
	s.loadedSide, err = f.loadSide(ctx, ref, view, view.Tree(), later.result, withdrawn...)
	return s, err
}
