package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/twmb/franz-go/pkg/sr"
	"github.com/twmb/franz-go/pkg/sr/srfake"
)

func TestCheckAgainstARegistry(t *testing.T) {
	fake, stopped := srfake.New(srfake.WithAuth("Bearer hush")), srfake.New()
	t.Cleanup(fake.Close)
	stopped.Close()
	fake.SeedSchema("Lifted", 1, 7, sr.Schema{Schema: `{"type":"record","name":"Lifted","fields":[{"name":"tonnes","type":"long"}]}`})
	testscript.Run(t, testscript.Params{Files: []string{"testdata/registry.txtar"}, RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Setenv("REGISTRY", fake.URL())
		env.Setenv("STOPPED", stopped.URL())
		return nil
	}})
}
