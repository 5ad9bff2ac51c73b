// Command release builds the archives of a release, with their checksums. It
// runs at the root of the checkout, through "make release". The same sources
// and the same version of Go give the same bytes on any machine.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

func main() {
	version := flag.String("version", "", "the `VERSION` to stamp")
	out := flag.String("out", "dist", "write into `FOLDER`")
	flag.Parse()
	if err := release(*version, *out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version, out string, platforms []string) error {
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(version) {
		return fmt.Errorf("the version must look like v1.2.0, not %q", version)
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, platform := range platforms {
		name, archive, err := pack(version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), checksums, 0o644)
}

// pack returns the name and content of one platform's archive.
func pack(version, platform string) (name string, archive []byte, err error) {
	system, arch, ok := strings.Cut(platform, "/")
	if !ok {
		return "", nil, errors.New("a platform must look like linux/amd64")
	}
	program, err := build(version, system, arch)
	if err != nil {
		return "", nil, err
	}
	manual, err := documentsIn(os.DirFS("."))
	if err != nil {
		return "", nil, err
	}
	members := append([]archiveFile{{"eventbook", 0o755, program}}, manual...)
	name = fmt.Sprintf("eventbook_%s_%s_%s", version, system, arch)
	if system == "windows" {
		members[0].name += ".exe"
		archive, err = zipOf(members)
		return name + ".zip", archive, err
	}
	archive, err = tarOf(members)
	return name + ".tar.gz", archive, err
}

// documentsIn returns the README and all that it links to.
func documentsIn(checkout fs.FS) (documents []archiveFile, err error) {
	names, err := doublestar.Glob(checkout, "{*.md,LICENSE,docs/**}", doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(slices.Values(names)) {
		content, err := fs.ReadFile(checkout, name)
		if err != nil {
			return nil, err
		}
		documents = append(documents, archiveFile{name, 0o644, content})
	}
	return documents, nil
}

func build(version, system, arch string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "eventbook-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "eventbook")
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false",
		"-ldflags=-s -w -X main.stampedVersion="+version, "-o", program, "./cmd/eventbook")
	// The instruction sets are named so that no setting of the builder's narrows them.
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch, "GOAMD64=v1", "GOARM64=v8.0")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}
