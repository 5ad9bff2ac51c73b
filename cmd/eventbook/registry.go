package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/external/registry"
	"eventbook/catalog/external/remote"
)

// registerEndpoint adds --NAME and its credentials. None has a default, so --help shows no secret.
func registerEndpoint(cmd *cobra.Command, e *remote.Endpoint, name, usage string) {
	flags, variable := cmd.Flags(), "; safer as EVENTBOOK_"+strings.ToUpper(name)
	flags.StringVar(&e.URL, name, "", usage)
	flags.StringVar(&e.User, name+"-user", "", "the `USER` or API key for --"+name)
	flags.StringVar(&e.Password, name+"-password", "", "that user's `PASSWORD`"+variable+"_PASSWORD")
	flags.StringVar(&e.Token, name+"-token", "", "a bearer `TOKEN` for --"+name+variable+"_TOKEN")
}

type registryFlags struct {
	endpoint remote.Endpoint
	rate     int
}

func (f *registryFlags) register(cmd *cobra.Command) {
	registerEndpoint(cmd, &f.endpoint, "registry", "compare the contracts with the schema registry at `URL`")
	cmd.Flags().IntVar(&f.rate, "registry-rate", registry.DefaultRate, "make at most `N` requests a second to the registry")
}

// client returns nil when no registry is given.
func (f *registryFlags) client() (*registry.Client, error) {
	if f.endpoint.URL == "" {
		return nil, nil
	}
	if f.rate < 1 {
		return nil, errors.New("--registry-rate must be at least 1")
	}
	client, err := registry.NewClient(f.endpoint, f.rate)
	if err != nil {
		return nil, fmt.Errorf("--registry: %w", err)
	}
	return client, nil
}

// findings reads the registry once, if one is given, and holds a catalog against it.
func (f *registryFlags) findings(ctx context.Context, snapshot *catalog.Snapshot) ([]lint.ExternalFinding, error) {
	client, err := f.client()
	if client == nil {
		return nil, err
	}
	claims := registry.IndexSubjects(snapshot)
	state, err := client.Read(ctx, claims.Names(), nil)
	if err != nil {
		return nil, fmt.Errorf("cannot read the registry at %s: %w", client.Address, err)
	}
	return registry.Findings(claims.Report(state).Links, catalog.Today()), nil
}
