// Command bench measures an eventbook binary through its real interfaces,
// beside the least that any such program must do. It runs on Linux, and prints
// a Markdown table.
//
//	bench [-mode targets|routes|shapes] [-events 1000,10000] [-seed N] [-dir FOLDER] BINARY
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
	mode := flag.String("mode", "targets", "what to measure: targets, routes (with the commands) or shapes")
	sizes := flag.String("events", "1000,10000", "the sizes of the catalogs, for targets and routes")
	commits := flag.Int("commits", 2000, "the length of their history")
	seed := flag.Uint64("seed", 1, "the seed of the catalogs")
	dir := flag.String("dir", "", "measure a copy of this folder instead, whose events are in AsyncAPI YAML")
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
		"targets": {(*bench).measureStart, (*bench).measureCheck, (*bench).measureValidate, (*bench).measurePortal},
		"routes":  {(*bench).measureRoutes, (*bench).measureCommands},
		"shapes":  {(*bench).measureShape},
	}[*mode]
	workloads, err := workloadsOfSizes(*sizes, *commits, *seed)
	switch {
	case err != nil:
		return err
	case steps == nil:
		return fmt.Errorf("-mode: there is no mode %q", *mode)
	case *dir != "":
		workloads = []workload{copiedWorkload(*dir)}
	case *mode == "shapes":
		workloads = slices.DeleteFunc(shapes(*seed), func(w workload) bool { return !strings.Contains(w.title, *only) })
	}
	return report(ctx, benchTarget{binary: flag.Arg(0), runs: max(*runs, 1), seed: *seed}, workloads, steps)
}

func workloadsOfSizes(sizes string, commits int, seed uint64) (workloads []workload, err error) {
	for size := range strings.SplitSeq(sizes, ",") {
		events, err := strconv.Atoi(size)
		if err != nil || events < 1 {
			return nil, fmt.Errorf("-events: %q is no number of events", size)
		}
		workloads = append(workloads, generatedWorkload(fmt.Sprintf("%d events, %d commits", events, commits), defaultShape(events, seed), commits))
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
