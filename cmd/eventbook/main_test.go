package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"eventbook/catalog/source/git/gittest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"eventbook": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"forge": forge, "webhook": webhook},
	})
}

// forge serves the repositories in the script's folder, at $FORGE with
// credentials and at $HOST without.
func forge(ts *testscript.TestScript, _ bool, _ []string) {
	server := gittest.Serve(ts.Getenv("WORK"), ts.Defer)
	ts.Setenv("HOST", server.Host())
	ts.Setenv("FORGE", "http://"+gittest.User+":"+gittest.Password+"@"+server.Host())
}
