package main

import (
	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/web/api"
)

func dumpCommand() *cobra.Command {
	var scan scanFlags
	cmd := &cobra.Command{
		Use:   "dump DIR",
		Short: "Print a folder's catalog as JSON",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, loaded, err := scan.load(cmd.Context(), args[0], nil)
			if err != nil {
				return err
			}
			snapshot, today := loaded.Snapshot, catalog.Today()
			checked, err := new(lint.Checker).Check(cmd.Context(), snapshot, today)
			if err != nil {
				return err
			}
			return api.WriteCatalog(cmd.OutOrStdout(), snapshot, api.Options{Today: today, Findings: lint.WithoutContext(checked.Findings)})
		},
	}
	scan.register(cmd)
	return cmd
}
