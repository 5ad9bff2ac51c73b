package main

import (
	"fmt"
	"io"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/cmd/eventbook/starter"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a starter contract, manual and configuration",
		Long:  "Init writes a contract that passes every check into DIR, or the current folder.\nIt overwrites nothing.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return writeStarter(cmd.OutOrStdout(), append(args, ".")[0])
		},
	}
}

func writeStarter(stdout io.Writer, dir string) error {
	files, err := starter.Files()
	if err != nil {
		return err
	}
	// The starter's manual would be wrong beside a contract that someone has made their own.
	started := fileExists(dir, catalog.GeneratedFile{Path: starter.Contract})
	for _, file := range files {
		name := filepath.Join(dir, file.Path)
		switch {
		case fileExists(dir, file):
			fmt.Fprintln(stdout, "Kept ", name)
		case started && path.Dir(file.Path) == path.Dir(starter.Contract):
		default:
			if err := createFile(dir, file); err != nil {
				return err
			}
			fmt.Fprintln(stdout, "Wrote", name)
		}
	}
	fmt.Fprintf(stdout, "\nNext:\n"+
		"  1. Open the portal, which follows your edits: eventbook serve %[1]s\n"+
		"  2. Describe your own event in %[2]s\n"+
		"  3. Check it, here and in CI: eventbook check %[1]s\n", dir, filepath.Join(dir, starter.Contract))
	return nil
}
