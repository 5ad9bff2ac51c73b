package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"eventbook/catalog/external/salesforce/salesforcetest"
)

func TestCheckAgainstAnOrg(t *testing.T) {
	org := salesforcetest.Start(t)
	org.Define("Lifted__e", salesforcetest.Field("Tonnes__c", "double", "Double"), salesforcetest.Field("Crane__c", "string", "Text"))
	testscript.Run(t, testscript.Params{Files: []string{"testdata/salesforce.txtar"}, RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Setenv("ORG", org.URL)
		env.Setenv("EVENTBOOK_SALESFORCE_CLIENT_ID", salesforcetest.ClientID)
		env.Setenv("EVENTBOOK_SALESFORCE_CLIENT_SECRET", salesforcetest.ClientSecret)
		return nil
	}})
}
