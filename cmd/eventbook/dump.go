package main

import (
	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/web/api"
	"eventbook/web/eventview"
)

func dumpCommand() *cobra.Command {
	var scan scanFlags
	cmd := &cobra.Command{
		Use:   "dump DIR",
		Short: "Print a folder's catalog as JSON",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			sources, loaded, err := scan.load(cmd.Context(), args[0], nil)
			if err != nil {
				return err
			}
			snapshot, today := loaded.Snapshot, catalog.Today()
			checked, err := new(lint.Checker).Check(cmd.Context(), snapshot, today)
			if err != nil {
				return err
			}
			options := api.Options{Catalog: eventview.Catalog{Sources: sources, Today: today}, Findings: lint.WithoutContext(checked.Findings)}
			return api.WriteCatalog(cmd.OutOrStdout(), snapshot, options)
		},
	}
	scan.register(cmd)
	return cmd
}
