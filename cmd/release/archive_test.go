package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
)

func program() []archiveFile { return []archiveFile{{"eventbook", 0o755, []byte("machine code")}} }

func check(t *testing.T, info interface{ FileInfo() fs.FileInfo }, content io.Reader) {
	t.Helper()
	file := info.FileInfo()
	got, err := io.ReadAll(content)
	if err != nil || string(got) != "machine code" || file.Name() != "eventbook" || file.Mode() != 0o755 || !file.ModTime().Equal(fixedDate()) {
		t.Errorf("%s holds %q, %v", fs.FormatFileInfo(file), got, err)
	}
}

func TestTarHoldsAnUndatedProgram(t *testing.T) {
	packed, err := tarOf(program())
	if err != nil {
		t.Fatal(err)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(unpacked)
	header, err := archive.Next()
	if err != nil {
		t.Fatal(err)
	}
	check(t, header, archive)
}

func TestZipHoldsAnUndatedProgram(t *testing.T) {
	packed, err := zipOf(program())
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	content, err := archive.File[0].Open()
	if err != nil {
		t.Fatal(err)
	}
	check(t, archive.File[0], content)
}
