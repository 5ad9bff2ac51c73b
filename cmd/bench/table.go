package main

import (
	"fmt"
	"os"
	"slices"
	"time"
)

// column holds the figures for one catalog, in the order in which they were taken.
type column struct {
	title   string
	labels  []string
	figures map[string]string
}

func (c *column) add(label, format string, args ...any) {
	c.labels = append(c.labels, label)
	c.figures[label] = fmt.Sprintf(format, args...)
	fmt.Fprintf(os.Stderr, "%s: %s\n", label, c.figures[label])
}

// printTable prints the columns as Markdown.
func printTable(columns []*column) {
	if len(columns) == 0 {
		return
	}
	line := func(first string, cell func(*column) string) {
		fmt.Print("| ", first, " |")
		for _, c := range columns {
			fmt.Print(" ", cell(c), " |")
		}
		fmt.Println()
	}
	line("", func(c *column) string { return c.title })
	line("---", func(*column) string { return "---" })
	var labels []string
	for _, c := range columns {
		for _, label := range c.labels {
			if !slices.Contains(labels, label) {
				labels = append(labels, label)
			}
		}
	}
	for _, label := range labels {
		line(label, func(c *column) string { return c.figures[label] })
	}
}

// samples are repeated measurements of one time.
type samples []time.Duration

func (s samples) percentile(p int) time.Duration {
	return slices.Sorted(slices.Values(s))[(len(s)-1)*p/100]
}

func (s samples) median() time.Duration { return s.percentile(50) }

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

func millis(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
