package export_test

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web/export"
	"eventbook/web/webtest"
)

func TestAnEarlierExportIsReplacedWhole(t *testing.T) {
	out := write(t, loadDir(t, gittest.Folder(t, oven).Dir), export.Options{})
	// This is what an export leaves when it is killed.
	if err := os.MkdirAll(filepath.Join(out.dir, ".eventbook-export-work/new/events"), 0o750); err != nil {
		t.Fatal(err)
	}
	site := loadDir(t, gittest.Folder(t, mill("SackFilled", "1.0.0", "grade")).Dir)
	write(t, site, export.Options{Folder: out.dir})
	if !maps.Equal(out.files(), write(t, site, export.Options{}).files()) || out.has("events/oven") || out.has(".eventbook-export-work") {
		t.Error("the folder differs from a new export")
	}
}

func TestAFolderThatHoldsAnythingElseIsRefused(t *testing.T) {
	site := loadDir(t, gittest.Folder(t, oven).Dir)
	for _, c := range []struct {
		file        string
		afterExport bool
	}{{"notes.txt", false}, {"index.html", false}, {".eventbook-export", false}, {"CNAME", true}, {"events/oven/loaf-burnt/mine.txt", true}} {
		out := exported{t, t.TempDir()}
		if c.afterExport {
			write(t, site, export.Options{Folder: out.dir})
		}
		if err := os.WriteFile(filepath.Join(out.dir, c.file), []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
		before := out.files()
		_, err := export.Write(t.Context(), site, export.Options{Folder: out.dir, Today: webtest.Today})
		if err == nil || !strings.Contains(err.Error(), c.file) {
			t.Errorf("with %s, got %v, want an error that names it", c.file, err)
		}
		if !maps.Equal(before, out.files()) {
			t.Errorf("with %s, the folder has changed", c.file)
		}
	}
}

func TestAnInterruptedExportChangesNothing(t *testing.T) {
	site := loadDir(t, gittest.Folder(t, oven).Dir)
	earlier, fresh := write(t, site, export.Options{}), exported{t, filepath.Join(t.TempDir(), "new")}
	before := earlier.files()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, out := range []exported{earlier, fresh} {
		if _, err := export.Write(ctx, site, export.Options{Folder: out.dir, Today: webtest.Today}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the cancellation", err)
		}
	}
	if !maps.Equal(before, earlier.files()) {
		t.Error("the earlier export has changed")
	}
	if fresh.has(".") {
		t.Error("a folder was left behind")
	}
}
