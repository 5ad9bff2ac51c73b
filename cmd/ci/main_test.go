package ci_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
)

var (
	// top is the root of this repository.
	top string
	// binFolder holds eventbook, as install.sh has built it.
	binFolder string
)

func TestMain(m *testing.M) { os.Exit(installAndRun(m)) }

func installAndRun(m *testing.M) int {
	var err error
	if top, err = filepath.Abs("../.."); err == nil {
		binFolder, err = os.MkdirTemp("", "eventbook-ci")
	}
	if err != nil {
		fmt.Println(err)
		return 1
	}
	defer os.RemoveAll(binFolder)
	install := exec.Command("bash", "install.sh", binFolder)
	// A job's own settings for Go must not reach the build.
	install.Env = append(os.Environ(), "GOOS=plan9", "GOWORK=/no/such/go.work")
	if output, err := install.CombinedOutput(); err != nil {
		fmt.Printf("install.sh: %v\n%s", err, output)
		return 1
	}
	return m.Run()
}

const kilns = `-- the contracts/eventbook.yaml --
teams: {finishing: {mention: pottery/finishing}}
services: {glaze: {owner: finishing, receives: [KilnFired]}}
-- the contracts/kilns.yaml --
asyncapi: 3.0.0
info: {title: Kilns, version: 1.0.0}
channels:
  fired: {address: kiln.fired, messages: {KilnFired: {payload: {properties: {kilnId: {type: string}, cone: {type: integer}}}}}}
operations:
  send: {action: send, channel: {$ref: '#/channels/fired'}}
`

// contractsDir has a space, which every script must keep.
const contractsDir = "the contracts"

// breakingPull returns a checkout whose head removes a field that main has.
func breakingPull(t *testing.T) *gittest.Repository {
	t.Helper()
	repo := gittest.New(t, kilns)
	repo.Commit("Start")
	repo.Git("update-ref", "refs/remotes/origin/main", "HEAD")
	repo.Git("checkout", "--quiet", "--detach")
	repo.Write(strings.Replace(kilns, ", cone: {type: integer}", "", 1))
	repo.Commit("Drop the cone")
	return repo
}

// shell runs a script as both forges do, with nothing of this process's environment but its path.
func shell(t *testing.T, dir, script string, env ...string) (output string, status int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = dir, append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}, env...)
	written, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(written), cmd.ProcessState.ExitCode()
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
