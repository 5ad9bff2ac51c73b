package main

import (
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"
)

type logFlags struct{ format, level string }

func (f *logFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.format, "log-format", "text", "write the log as `FORMAT`: text or json")
	cmd.Flags().StringVar(&f.level, "log-level", "", "log from `LEVEL` up: debug, info, warn or error (default info, with requests only under --auth)")
}

// logger returns the log, and where the lines go that greet a person at a
// terminal. In JSON they join the log, so that every line of output parses.
func (f *logFlags) logger(terminal io.Writer) (*slog.Logger, io.Writer, error) {
	var level slog.Level
	if f.level != "" && level.UnmarshalText([]byte(f.level)) != nil {
		return nil, nil, fmt.Errorf("--log-level must be debug, info, warn or error, not %q", f.level)
	}
	options := &slog.HandlerOptions{Level: level}
	switch f.format {
	case "text":
		return slog.New(slog.NewTextHandler(terminal, options)), terminal, nil
	case "json":
		handler := slog.NewJSONHandler(terminal, options)
		return slog.New(handler), slog.NewLogLogger(handler, slog.LevelInfo).Writer(), nil
	}
	return nil, nil, fmt.Errorf("--log-format must be text or json, not %q", f.format)
}
