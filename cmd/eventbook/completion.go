package main

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addCompletion reads what to offer from the help itself, so that the two cannot disagree.
func addCompletion(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if cmd.HasSubCommands() {
			addCompletion(cmd)
		} else {
			cmd.ValidArgsFunction = completeArguments
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			// This fails only for a flag that has a completion of its own, which then stays.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
				return completeValue(flag)
			})
		})
	}
}

// completeArguments goes by the usage line, as in "validate DIR EVENT [PAYLOAD...]".
func completeArguments(cmd *cobra.Command, given []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names := strings.Fields(cmd.Use)[1:]
	if len(given) >= len(names) && !strings.Contains(cmd.Use, "...") {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, directiveFor(strings.Trim(names[min(len(given), len(names)-1)], "[]."))
}

// completeValue goes by a flag's usage, as in "write the result as `FORMAT`: text or json".
func completeValue(flag *pflag.Flag) ([]cobra.Completion, cobra.ShellCompDirective) {
	if list := regexp.MustCompile(`: ((?:[a-z-]+, )*[a-z-]+ or [a-z-]+)(?:$|;| \()`).FindStringSubmatch(flag.Usage); list != nil {
		return strings.Split(strings.Replace(list[1], " or ", ", ", 1), ", "), cobra.ShellCompDirectiveNoFileComp
	}
	name, _ := pflag.UnquoteUsage(flag)
	return nil, directiveFor(name)
}

func directiveFor(placeholder string) cobra.ShellCompDirective {
	switch placeholder {
	case "DIR", "FOLDER":
		return cobra.ShellCompDirectiveFilterDirs
	case "FILE", "GLOB", "PAYLOAD", "OLD", "NEW":
		return cobra.ShellCompDirectiveDefault
	}
	return cobra.ShellCompDirectiveNoFileComp
}
