package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/payload"
)

// collectorBallast is in bytes. It makes collections rarer, which saves a fifth of the time.
const collectorBallast = 48 << 20

type validateFlags struct {
	scanFlags
	format, encoding    string
	registry            registryFlags
	allowUncheckedRules bool
}

func validateCommand() *cobra.Command {
	var flags validateFlags
	cmd := &cobra.Command{
		Use:   "validate DIR EVENT [PAYLOAD...]",
		Short: "Check payloads against an event's contract",
		Long: "Validate checks each PAYLOAD file, or standard input, as JSON or JSON Lines,\n" +
			"as Kafka records from kcat -J, or in the binary encoding of Avro or Protobuf.\n" +
			"EVENT is an id such as depot/parcel-scanned, optionally with @version.\n" +
			"It exits with 1 if a payload is not known to be valid, and with 2 if it cannot run.",
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.validate(cmd, args[0], args[1], args[2:]) },
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.format, "format", "text", "write the result as `FORMAT`: text or json")
	cmd.Flags().StringVar(&flags.encoding, "encoding", "json", "read messages in `ENCODING`: json, or binary or confluent with one to a file")
	cmd.Flags().BoolVar(&flags.allowUncheckedRules, "allow-unchecked-rules", false, "exit with 0 if no fault is found, although the schema has rules that cannot be checked")
	flags.registry.register(cmd)
	cmd.Flags().Lookup("registry").Usage = "look up the schema ids of messages in the registry at `URL`"
	return cmd
}

func (f *validateFlags) validate(cmd *cobra.Command, dir, reference string, files []string) error {
	if f.format != "text" && f.format != "json" {
		return fmt.Errorf("the format %q is neither text nor json", f.format)
	}
	checker, err := f.checker(cmd.Context(), dir, reference)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		files = []string{"-"}
	}
	// The collector paces itself by the live heap, which is tiny here. Pages that are never touched cost no memory.
	defer runtime.KeepAlive(make([]byte, collectorBallast))
	printer := checker.Printer(cmd.OutOrStdout(), f.format == "json")
	// A file that cannot be read does not hide the verdict on the others.
	var unread error
	for _, file := range files {
		unread = errors.Join(unread, validateFile(cmd.Context(), checker, printer, file, cmd.InOrStdin()))
		if err := cmd.Context().Err(); err != nil {
			return err
		}
	}
	if printer.Checked == 0 {
		return unread
	}
	printer.Valid = printer.Valid && unread == nil
	if err := errors.Join(printer.Close(), unread); err != nil {
		return err
	} else if printer.Invalid > 0 || !printer.Valid && !f.allowUncheckedRules {
		return errFound
	}
	return nil
}

func (f *validateFlags) checker(ctx context.Context, dir, reference string) (*payload.Checker, error) {
	encoding, err := payload.ParseEncoding(f.encoding)
	if err != nil {
		return nil, err
	}
	client, err := f.registry.client()
	if err != nil {
		return nil, err
	}
	event, err := f.loadEvent(ctx, dir, reference)
	if err != nil {
		return nil, err
	}
	options := payload.Options{Encoding: encoding, History: func(ctx context.Context) ([]*catalog.Event, error) {
		timeline, err := event.timeline(ctx)
		if err != nil {
			return nil, err
		}
		return timeline.States(ctx)
	}}
	if client != nil {
		options.Registry = client.MatchID
	}
	return payload.NewWith(event.Event, options)
}

func validateFile(ctx context.Context, checker *payload.Checker, printer *payload.Printer, name string, input io.Reader) error {
	if name == "-" {
		name = "stdin"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	}
	before := printer.Checked
	err := checker.Stream(ctx, input, func(results []payload.Result) error { return printer.Print(name, results) })
	if err == nil && printer.Checked == before {
		return fmt.Errorf("%s holds no payload", name)
	}
	return err
}
