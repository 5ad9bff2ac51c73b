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
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/check/report"
	"eventbook/catalog/source/tree"
)

type checkFlags struct {
	scanFlags
	format      string
	base        string
	advice      bool
	allSources  bool
	allFindings bool
	registry    registryFlags
	salesforce  salesforceFlags
	links       linkFlags
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Report what is wrong with, or missing from, a folder's contracts",
		Long: "Check holds the contracts in DIR, or in the current folder, against every rule.\n" +
			"With --base it also reviews what has changed since the merge base with REF, and\n" +
			"reports only the findings that the change brings.\n" +
			"It exits with 1 if it finds an error or a change that fails, and with 2 if it cannot run\n" +
			"or finds no event at all.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// A variable that a pipeline does not set must not turn the review off.
			if flags.base == "" && cmd.Flags().Changed("base") {
				return errors.New("--base is empty: name a branch, a tag or a commit, or leave it out to check without a review")
			}
			return flags.check(cmd.Context(), cmd.OutOrStdout(), append(args, ".")[0])
		},
	}
	flags.register(cmd)
	flags.registry.register(cmd)
	flags.salesforce.register(cmd)
	flags.links.register(cmd)
	cmd.Flags().StringVar(&flags.format, "format", string(report.Text), "write the result as `FORMAT`: text, json, markdown, github or sarif")
	cmd.Flags().StringVar(&flags.base, "base", "", "review the changes since the merge base with `REF`")
	cmd.Flags().BoolVar(&flags.advice, "advice", false, "list advice, and do not only count it")
	cmd.Flags().BoolVar(&flags.allSources, "all-sources", false, "list the findings in other repositories too, and fail on their errors")
	cmd.Flags().BoolVar(&flags.allFindings, "all-findings", false, "with --base, also list the findings that the base already has, and fail on their errors")
	return cmd
}

func (f *checkFlags) check(ctx context.Context, stdout io.Writer, dir string) error {
	format, err := report.ParseFormat(f.format)
	if err != nil {
		return err
	}
	folder, err := tree.OpenFolder(ctx, dir)
	if err != nil {
		return err
	}
	view, base, err := f.scanWithBase(ctx, folder)
	if err == nil {
		err = requireSources(view)
	}
	if err != nil {
		return err
	}
	files := view.Tree()
	if f.base != "" {
		files = tree.Complete(files)
	}
	loaded, err := f.loadSide(ctx, "the work tree", view, files, nil)
	// The root's configuration is reported like any file, so that it is annotated in a pull request.
	withheld, rootWithheld := errors.AsType[withheldError](err)
	if err != nil && (!rootWithheld || !inRoot(withheld.cause.File)) {
		return err
	}
	f.reportSubmodules(loaded)
	snapshot := loaded.Snapshot
	inventory := loaded.result.Inventory()
	result := report.Result{
		Files: files, Loaded: snapshot.Files, Advice: f.advice, Inventory: &inventory,
		Dir: filepath.ToSlash(dir), Prefix: prefixOf(folder), Folders: view.Folders(),
	}
	if !f.allSources && (f.base != "" || hasOwnContracts(view, snapshot)) {
		result.Others = otherRepositories(view)
	}
	if result.PortalURL, err = f.links.portalURL(ctx, folder.Checkout, f.base != ""); err != nil {
		return err
	}
	var baseline *lint.Baseline
	if f.base != "" && !rootWithheld {
		if snapshot, baseline, err = f.review(ctx, &result, view, base, loaded); err != nil {
			return err
		}
	}
	if result.Report, err = f.applyRules(ctx, snapshot, baseline, result.Design); err != nil {
		return err
	}
	if err := report.Write(stdout, format, result); err != nil {
		return err
	}
	if result.Failed() || rootWithheld {
		return errFound
	}
	// A wrong folder or pattern must not pass as a clean catalog.
	if len(snapshot.Events) == 0 && !statesSubscription(snapshot.Config) {
		return fmt.Errorf("found no event in %s", dir)
	}
	return nil
}

// statesSubscription reports whether a service receives an event. That may be all that a subscriber's own repository says.
func statesSubscription(config *catalog.Config) bool {
	return slices.ContainsFunc(config.Services, func(service *catalog.ServiceSettings) bool {
		return slices.ContainsFunc(service.Uses, func(use catalog.StatedUse) bool { return use.Action == catalog.Receive })
	})
}

// applyRules returns the findings on a catalog: all of them, or those that it has
// gained since a baseline. The baseline and the review of the design may be nil.
func (f *checkFlags) applyRules(ctx context.Context, snapshot *catalog.Snapshot, baseline *lint.Baseline, proposed *design.Review) (*lint.Report, error) {
	outside, err := f.registry.findings(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	inOrg, err := f.salesforce.findings(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	outside = append(outside, inOrg...)
	var checked *lint.Report
	if baseline == nil {
		if checked, err = new(lint.Checker).Check(ctx, snapshot, catalog.Today()); err != nil {
			return nil, err
		}
		checked = checked.With(snapshot, outside)
	} else {
		if checked, err = new(lint.Checker).CheckChange(ctx, snapshot, *baseline, catalog.Today()); err != nil {
			return nil, err
		}
		checked = addSince(*baseline, checked, snapshot, outside)
	}
	if proposed != nil {
		checked = checked.WithJudged(proposed.Findings, proposed.Waived)
	}
	return checked, nil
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
