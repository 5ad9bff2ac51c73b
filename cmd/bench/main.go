// Command bench measures an eventbook binary through its real interfaces,
// beside the least that any such program must do. It runs on Linux.
//
//	bench [-events 1000,10000] [-seed N] [-dir FOLDER] BINARY
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	sizes := flag.String("events", "1000,10000", "the sizes of the catalogs")
	seed := flag.Uint64("seed", 1, "the seed of the catalogs")
	dir := flag.String("dir", "", "measure a copy of this folder instead, whose events are in AsyncAPI YAML")
	runs := flag.Int("runs", 5, "how often each start is timed; the median counts")
	flag.Parse()
	// The baselines are processes of their own, so that they are measured as eventbook is.
	switch args := flag.Args(); {
	case len(args) == 2 && args[0] == "floor":
		return floor(args[1])
	case len(args) == 3 && args[0] == "echo":
		return bareEcho(args[1], args[2])
	case len(args) != 1:
		return fmt.Errorf("name one binary to measure, not %q", args)
	}
	var columns []*column
	for size := range strings.SplitSeq(*sizes, ",") {
		events, err := strconv.Atoi(size)
		if err != nil {
			return fmt.Errorf("-events: %w", err)
		}
		measured, err := measure(ctx, subject{binary: flag.Arg(0), runs: *runs}, workload{events: events, seed: *seed, from: *dir})
		if err != nil {
			return err
		}
		if columns = append(columns, measured); *dir != "" {
			break
		}
	}
	printTable(columns)
	return nil
}
