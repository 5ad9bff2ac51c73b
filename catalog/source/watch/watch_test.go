package watch

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"eventbook/catalog/source/tree"
)

func TestAnIdleFolderIsScannedLessOften(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	link := filepath.Join(t.TempDir(), "current")
	if err := os.Symlink(dir, link); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		dir              string
		cost, idle, want time.Duration
	}{
		{dir, 0, 0, 2 * time.Second},
		{dir, 0, 8 * time.Second, 8 * time.Second},
		{dir, 0, time.Hour, 30 * time.Second},
		{dir, time.Second, 0, 50 * time.Second},
		{link, 0, time.Hour, 2 * time.Second},
	} {
		folder, err := tree.OpenFolder(t.Context(), test.dir)
		if err != nil {
			t.Fatal(err)
		}
		w := New(folder, slog.New(slog.DiscardHandler))
		if got := w.rescanInterval(test.cost, test.idle); got != test.want {
			t.Errorf("%+v: the interval is %v", test, got)
		}
		w.Close()
	}
}
