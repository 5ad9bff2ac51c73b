// Command bench measures an eventbook binary through its real interfaces,
// beside the least that any such program must do. It runs on Linux, and prints
// a Markdown table.
//
//	bench [-mode targets|start|routes|shapes|idle] [-events 1000,10000] [-format asyncapi,avro] [-dir FOLDER]... BINARY
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"

	"eventbook/cmd/bench/synthetic"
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
	mode := flag.String("mode", "targets", "what to measure: targets, start (with a reload and check), routes (with the commands), shapes or idle")
	sizes := flag.String("events", "1000,10000", "the sizes of the generated catalogs")
	formats := flag.String("format", string(synthetic.AsyncAPI), fmt.Sprintf("their formats: all, or some of %v", synthetic.Formats()))
	commits := flag.Int("commits", 2000, "the length of their history")
	seed := flag.Uint64("seed", 1, "the seed of the catalogs")
	var given []workload
	flag.Func("dir", "measure a copy of this `folder` instead, with its history if it is in a checkout (may be repeated)", func(dir string) error {
		given = append(given, copiedWorkload(dir))
		return nil
	})
	only := flag.String("shape", "", "measure only the shapes whose title holds this text")
	runs := flag.Int("runs", 3, "how often each start is timed; the median counts")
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
	steps := map[string][]step{
		"targets": {(*bench).measureStart, (*bench).measureCheck, (*bench).measureValidate, (*bench).measurePortal, (*bench).measureRestart},
		"start":   {(*bench).measureStart, (*bench).measureCheck, (*bench).measureUse, (*bench).measureRestart},
		"routes":  {(*bench).measureRoutes, (*bench).measureCheck, (*bench).measureCommands},
		"idle":    {(*bench).measureIdlePortal},
		"shapes":  {(*bench).measureShape},
	}[*mode]
	workloads, err := generatedWorkloads(*formats, *sizes, *commits, *seed)
	switch {
	case err != nil:
		return err
	case steps == nil:
		return fmt.Errorf("-mode: there is no mode %q", *mode)
	case given != nil:
		workloads = given
	case *mode == "shapes":
		workloads = slices.DeleteFunc(shapes(*seed), func(w workload) bool { return !strings.Contains(w.title, *only) })
	}
	return report(ctx, benchTarget{binary: flag.Arg(0), runs: max(*runs, 1), seed: *seed}, workloads, steps)
}

// generatedWorkloads returns one for each format and size, both given as lists with commas.
func generatedWorkloads(formatList, sizes string, commits int, seed uint64) (workloads []workload, err error) {
	formats := synthetic.Formats()
	if formatList != "all" {
		formats = nil
		for name := range strings.SplitSeq(formatList, ",") {
			if !slices.Contains(synthetic.Formats(), synthetic.Format(name)) {
				return nil, fmt.Errorf("-format: there is no format %q", name)
			}
			formats = append(formats, synthetic.Format(name))
		}
	}
	for size := range strings.SplitSeq(sizes, ",") {
		events, err := strconv.Atoi(size)
		if err != nil || events < 1 {
			return nil, fmt.Errorf("-events: %q is no number of events", size)
		}
		for _, format := range formats {
			shape := defaultShape(events, seed)
			shape.Format = format
			workloads = append(workloads, generatedWorkload(fmt.Sprintf("%s, %d events, %d commits", format, events, commits), shape, commits))
		}
	}
	return workloads, nil
}

func report(ctx context.Context, s benchTarget, workloads []workload, steps []step) error {
	var columns []*column
	for _, w := range workloads {
		measured, err := measure(ctx, s, w, steps)
		if err != nil {
			return fmt.Errorf("%s: %w", w.title, err)
		}
		columns = append(columns, measured)
	}
	printTable(columns)
	return nil
}
