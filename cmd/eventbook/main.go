// Command eventbook is a documentation portal for event contracts.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"eventbook/catalog/support/redact"
)

// errFound ends a command that ran, has said what it found, and exits with 1.
var errFound = errors.New("found errors or breaking changes")

func main() { os.Exit(run()) }

// run returns the exit status: 0 for fine, 1 for faults found, 2 for could not run.
func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	switch err := rootCommand().ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errFound):
		return 1
	default:
		fmt.Fprintln(os.Stderr, "eventbook:", redact.Text(err.Error(), redact.Strict))
		return 2
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "eventbook",
		Short: "A documentation portal for event contracts",
		Long: "Eventbook reads the event contracts in a folder and gives each event a page.\n\n" +
			"Every option can also be set in the environment: --base-url as EVENTBOOK_BASE_URL.",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			setHeapGrowth(heapGrowthFor(cmd.Name()))
			return applyEnvironment(cmd.Flags())
		},
	}
	root.AddCommand(
		serveCommand(),
		exportCommand(),
		dumpCommand(),
		checkCommand(),
		validateCommand(),
		fixturesCommand(),
		initCommand(),
		diffCommand(),
		notifyCommand(),
		versionCommand(),
	)
	root.SetVersionTemplate(versionLine())
	addCompletion(root)
	return root
}

// applyEnvironment sets each option that was not given from its EVENTBOOK_ variable.
func applyEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "EVENTBOOK_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if flag.Changed {
			return
		}
		// An option that may be repeated takes one value on each line.
		for value := range strings.Lines(os.Getenv(name)) {
			if invalid := flags.Set(flag.Name, strings.TrimRight(value, "\r\n")); invalid != nil {
				err = fmt.Errorf("%s: %w", name, invalid)
			}
		}
	})
	return err
}
