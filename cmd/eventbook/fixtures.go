package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/payload/fixture"
)

func fixturesCommand() *cobra.Command {
	var scan scanFlags
	var out string
	cmd := &cobra.Command{
		Use:   "fixtures DIR EVENT",
		Short: "Write test messages for a subscriber of an event",
		Long: "Fixtures writes a duplicate, a delayed event and the other cases that the contract\n" +
			"gives a basis for, each with its expected outcome. It overwrites nothing.",
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			event, err := scan.loadEvent(cmd.Context(), args[0], args[1])
			if err != nil {
				return err
			}
			timeline, err := event.timeline(cmd.Context())
			if err != nil {
				return err
			}
			earlier, err := timeline.EarlierVersions(cmd.Context(), event.Version(), 1)
			if err != nil {
				return err
			}
			pack, err := fixture.Build(event.Event, example.Of(event.Event), earlier)
			if err != nil {
				return err
			}
			return writePack(cmd.OutOrStdout(), cmp.Or(out, pack.Name()), pack)
		},
	}
	scan.register(cmd)
	cmd.Flags().StringVar(&out, "out", "", "write into `FOLDER` (default: the event's name with -fixtures)")
	return cmd
}

func writePack(stdout io.Writer, dir string, pack *fixture.Pack) error {
	files, err := pack.Files()
	if err != nil {
		return err
	}
	// Part of a new pack beside part of an old one would match neither manifest.
	for _, file := range files {
		if fileExists(dir, file) {
			return fmt.Errorf("%s exists, so nothing was written; choose another folder with --out", filepath.Join(dir, file.Path))
		}
	}
	for _, file := range files {
		if err := createFile(dir, file); err != nil {
			return err
		}
	}
	fmt.Fprintf(stdout, "Wrote %s to %s. Its README.md gives the outcome of each.\n", catalog.Count(len(pack.Fixtures), "fixture"), dir)
	for _, omitted := range pack.Omitted {
		fmt.Fprintf(stdout, "Left out %s. %s\n", omitted.Name, omitted.Reason)
	}
	return nil
}
