package history_test

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git/gittest"
)

// A limit on the size of files makes a write fail halfway, as a full disk does.
// It holds for the whole process, including the log that go test keeps of opened
// files, so the test starts a process of its own.
func TestAFullCacheKeepsWhatItHad(t *testing.T) {
	const ownProcess = "EVENTBOOK_TEST_OWN_PROCESS"
	if os.Getenv(ownProcess) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), ownProcess+"=1")
		if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}

	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked {}"))
	cache := history.Cache{Dir: t.TempDir()}
	restart(t, repo.Dir, cache, load.Options{})
	_, before := cachedFile(t, cache)
	commit(repo, "Raise", service("port.yaml", "Port", "1.1.0", "Docked "+fields("ship")))
	h := open(t, repo.Dir, load.Options{})
	archive := readAll(t, h, cache.Read(h))

	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: usual.Max}))
	err := cache.Write(h, archive, nil)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	if _, after := cachedFile(t, cache); err == nil || string(after) != string(before) {
		t.Errorf("the write gave %v, and the file went from %d to %d bytes", err, len(before), len(after))
	}
	archive, cached := restart(t, repo.Dir, cache, load.Options{})
	if !cached {
		t.Error("the earlier file was not used")
	}
	wantColdRead(t, "full disk", archive, repo.Dir, load.Options{})
}
