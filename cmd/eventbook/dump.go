package main

import (
	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/web/api"
)

func dumpCommand() *cobra.Command {
	var scan scanFlags
	cmd := &cobra.Command{
		Use:   "dump DIR",
		Short: "Print a folder's catalog as JSON",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, loaded, err := scan.load(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			snapshot := loaded.Snapshot
			return api.WriteCatalog(cmd.OutOrStdout(), snapshot, api.Options{Today: catalog.Today(), Findings: snapshot.Findings})
		},
	}
	scan.register(cmd)
	return cmd
}
