package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/report"
	"eventbook/catalog/external/notify"
	"eventbook/catalog/source/tree"
)

type notifyFlags struct {
	scanFlags
	since, baseURL  string
	teams           []string
	sunsets, dryRun bool
}

func notifyCommand() *cobra.Command {
	var flags notifyFlags
	cmd := &cobra.Command{
		Use:   "notify [DIR]",
		Short: "Tell teams in their chat what has changed under them, and which sunsets are near",
		Long: "Notify sends one message to each team that is hit by the changes since REF, or that has yet\n" +
			"to move from something whose sunset is 90, 30, 7 or 1 days away.\n" +
			"A team's webhook is read from the environment: that of billing from EVENTBOOK_NOTIFY_BILLING.\n" +
			"It exits with 1 if some team may have missed a message, and with 2 if it cannot run.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case flags.since == "" && cmd.Flags().Changed("since"):
				return errors.New("--since is empty: name the commit that the teams were last told of")
			case flags.since == "" && !flags.sunsets:
				return errors.New("give --since REF, --sunsets or both")
			}
			return flags.notify(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr(), append(args, ".")[0])
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.since, "since", "", "tell the teams that are hit by the changes since `REF`")
	cmd.Flags().BoolVar(&flags.sunsets, "sunsets", false, "remind the teams that have yet to move; run this once a day")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "print the messages, and send none")
	cmd.Flags().StringVar(&flags.baseURL, "base-url", "", "link to the portal at `URL`")
	cmd.Flags().StringArrayVar(&flags.teams, "team", nil, "tell only the team with this `ID` (may be repeated)")
	return cmd
}

func (f *notifyFlags) notify(ctx context.Context, stdout, stderr io.Writer, dir string) error {
	news, err := f.readNews(ctx, dir)
	if err != nil {
		return err
	}
	messages, err := f.chosen(news)
	if err != nil {
		return err
	}
	incomplete := reportUnread(stderr, news)
	destinations := notify.DestinationsIn(os.Environ())
	for _, name := range destinations.Unused(news.Snapshot.Teams) {
		fmt.Fprintf(stderr, "eventbook: %s is set, but no team has that id\n", report.StripControl(name))
	}
	deliveries := destinations.Route(messages)
	if !f.dryRun {
		notify.Send(ctx, deliveries)
	}
	if failed := f.reportDeliveries(stdout, stderr, deliveries); failed || incomplete {
		return errFound
	}
	return nil
}

// readNews loads the work tree, and compares it with --since.
func (f *notifyFlags) readNews(ctx context.Context, dir string) (notify.News, error) {
	news := notify.News{Today: catalog.Today(), Sunsets: f.sunsets}
	if portal, err := parseBaseURL(f.baseURL); err != nil || portal != nil && portal.Host == "" {
		return news, errors.New("--base-url must look like https://example.com/events/")
	} else if portal != nil {
		news.PortalURL = strings.TrimRight(portal.String(), "/")
	}
	folder, err := tree.OpenFolder(ctx, dir)
	if err != nil {
		return news, err
	}
	view, err := f.scan(ctx, folder, nil)
	if err == nil {
		// The subscribers may all be in the source that is missing.
		err = requireSources(view)
	}
	if err != nil {
		return news, err
	}
	head, err := f.loadSide(ctx, "the work tree", view, tree.Complete(view.Tree()), nil)
	if err != nil {
		return news, err
	}
	f.reportSubmodules(head)
	if news.Snapshot = head.Snapshot; len(head.Snapshot.Events) == 0 {
		fmt.Fprintf(f.stderr(), "eventbook: found no events in %s\n", dir)
	}
	if f.since == "" {
		return news, nil
	}
	if news.Since, err = resolveRef(ctx, folder, f.since); err != nil {
		return news, fmt.Errorf("--since %w", err)
	}
	news.Commit = folder.Checkout.Head(ctx).Commit
	// A chat has other readers than the repository, so what is excluded today is not named there.
	before, err := f.loadBase(ctx, view, news.Since, f.since, head, head.Snapshot.Config.Exclude...)
	if err == nil {
		err = tree.RequireComparable(before.Side, head.Side)
	}
	if err != nil {
		return news, fmt.Errorf("cannot compare with %s: %w", f.since, err)
	}
	news.Changes = change.Compare(before.Snapshot, head.Snapshot, news.Today)
	return news, nil
}

// chosen returns the messages of the teams in --team, or all of them.
func (f *notifyFlags) chosen(news notify.News) ([]*notify.Message, error) {
	messages := news.Messages()
	for _, id := range f.teams {
		// A team that the change deletes may still have a message.
		if news.Snapshot.Team(id) == nil && !slices.ContainsFunc(messages, func(m *notify.Message) bool { return m.Team == id }) {
			return nil, fmt.Errorf("--team: no team has the id %q", id)
		}
	}
	return slices.DeleteFunc(messages, func(m *notify.Message) bool { return len(f.teams) > 0 && !slices.Contains(f.teams, m.Team) }), nil
}

// reportUnread names each file that cannot be read, once. It reports whether they may
// have cost a team a message that this run was meant to send.
func reportUnread(stderr io.Writer, news notify.News) (incomplete bool) {
	named := map[string]bool{}
	warn := func(f catalog.Finding, consequence string) {
		if named[f.File] {
			return
		}
		named[f.File] = true
		fmt.Fprintf(stderr, "eventbook: %s\n  %s\n", report.StripControl(f.Located()), consequence)
	}
	if news.Changes != nil {
		gaps := slices.DeleteFunc(slices.Clone(news.Changes.Gaps), func(gap change.Gap) bool { return gap.Severity != catalog.Error })
		for _, gap := range gaps {
			if !gap.Before {
				incomplete = true
				warn(gap.Finding, fmt.Sprintf("Nobody is told of the changes that this hides. Once it is mended, run again with --since %.12s.", news.Since))
			}
		}
		for _, gap := range gaps {
			if gap.Before {
				incomplete = incomplete || news.Changes.MayHideHits(gap)
				warn(gap.Finding, "The changes and subscribers that this hides "+gap.Side()+" are not known.")
			}
		}
	}
	if news.Sunsets {
		for _, finding := range news.Snapshot.Findings {
			if finding.Severity == catalog.Error && finding.HidesDefinition() {
				incomplete = incomplete || finding.HidesFile()
				warn(finding, "Sunsets and subscribers in it are not known.")
			}
		}
	}
	return incomplete
}

// reportDeliveries says what has become of each message, and reports whether any has failed.
func (f *notifyFlags) reportDeliveries(stdout, stderr io.Writer, deliveries []*notify.Delivery) (failed bool) {
	if len(deliveries) == 0 {
		fmt.Fprintln(stdout, "There is nothing to tell.")
	}
	var retry []string
	for _, d := range deliveries {
		items := catalog.Count(len(d.Items), "item")
		switch {
		case d.Team == "":
			fmt.Fprintf(stdout, "Nobody is told of %s, since no owner is stated for %s.\n", items, d.ServiceNames())
			continue
		case d.Err != nil:
			retry = append(retry, "--team "+d.Team)
			fmt.Fprintf(stderr, "eventbook: %s is not told of %s: %v\n", d.Team, items, d.Err)
		case d.Service == "":
			fmt.Fprintf(stdout, "%s is not told of %s, since %s is not set.\n", d.Team, items, notify.Variable(d.Team))
		case f.dryRun:
			fmt.Fprintf(stdout, "%s would be told of %s (%s).\n", d.Team, items, d.Service)
		default:
			fmt.Fprintf(stdout, "%s is told of %s (%s).\n", d.Team, items, d.Service)
		}
		if f.dryRun {
			fmt.Fprintf(stdout, "\n%s\n", indent(d.Text()))
		}
	}
	if len(retry) > 0 && !f.dryRun {
		fmt.Fprintf(stderr, "eventbook: to send only what has failed, run again with %s\n", strings.Join(retry, " "))
	}
	return len(retry) > 0
}

// indent sets a message off from the lines about it. The bar also keeps a CI
// runner from taking a contract's text at the start of a line for a command.
func indent(text string) string {
	var out strings.Builder
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		out.WriteString(strings.TrimRight("  | "+line, " ") + "\n")
	}
	return out.String()
}
