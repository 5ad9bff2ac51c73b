package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/external/salesforce"
)

type salesforceFlags struct{ org salesforce.Org }

func (f *salesforceFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.org.URL, "salesforce", "", "compare platform events with the Salesforce org at `URL`")
	flags.StringVar(&f.org.ClientID, "salesforce-client-id", "", "the consumer `KEY` of an app in that org")
	flags.StringVar(&f.org.ClientSecret, "salesforce-client-secret", "", "that app's consumer `SECRET`; safer as EVENTBOOK_SALESFORCE_CLIENT_SECRET")
}

// client returns nil when no org is given.
func (f *salesforceFlags) client() (*salesforce.Client, error) {
	if f.org.URL == "" {
		return nil, nil
	}
	client, err := salesforce.NewClient(f.org)
	if err != nil {
		return nil, fmt.Errorf("--salesforce: %w", err)
	}
	return client, nil
}

// findings reads the org once, if one is given, and holds a catalog against it.
func (f *salesforceFlags) findings(ctx context.Context, snapshot *catalog.Snapshot) ([]lint.ExternalFinding, error) {
	client, err := f.client()
	if client == nil {
		return nil, err
	}
	state, err := client.Read(ctx, salesforce.Names(snapshot))
	if err != nil {
		return nil, fmt.Errorf("cannot read the Salesforce org at %s: %w", client.Address, err)
	}
	return salesforce.Findings(state.AllLinks(snapshot), catalog.Today()), nil
}
