package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// webhook takes posts at $WEBHOOK/NAME, and adds each as a line to the file
// posted/NAME. It answers 410 below $WEBHOOK/gone.
func webhook(ts *testscript.TestScript, _ bool, _ []string) {
	folder := ts.MkAbs("posted")
	ts.Check(os.Mkdir(folder, 0o755))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/gone/") {
			w.WriteHeader(http.StatusGone)
			return
		}
		file := filepath.Join(folder, path.Base(r.URL.Path))
		earlier, _ := os.ReadFile(file)
		body, _ := io.ReadAll(r.Body)
		if err := os.WriteFile(file, []byte(string(earlier)+string(body)+"\n"), 0o644); err != nil {
			w.WriteHeader(http.StatusBadRequest)
		}
	}))
	ts.Defer(server.Close)
	ts.Setenv("WEBHOOK", server.URL)
}
