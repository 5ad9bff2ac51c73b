package history

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"errors"
	"io"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/source/git"
)

// cacheHeader starts a file of the cache, and the entries follow it one by one, so
// that the file is never in memory whole as it is written. Gzip only frames it with a checksum.
type cacheHeader struct {
	// Program tells one build from another, since each may judge a change in its own way.
	Program  string
	Settings catalog.Digest
	Steps    []stepID
	Lacking  []lackingFile
	Entries  int
}

// encode leaves out each entry's commit, which the log has, and a list of files that is the same as the one before.
func (r readCommits) encode(w io.Writer) error {
	framed, err := gzip.NewWriterLevel(w, gzip.NoCompression)
	if err != nil {
		return err
	}
	encoder := gob.NewEncoder(framed)
	if err := encoder.Encode(cacheHeader{programID(), r.Settings, r.Steps, r.Lacking, len(r.Entries)}); err != nil {
		return err
	}
	for i, entry := range r.Entries {
		stored := *entry
		stored.Commit = git.Commit{}
		if i > 0 && slices.Equal(entry.Origin.Files, r.Entries[i-1].Origin.Files) {
			stored.Origin.Files = nil
		}
		if err := encoder.Encode(&stored); err != nil {
			return err
		}
	}
	return framed.Close()
}

// decodeCommits reads what this build has encoded. The entries lack their commits.
func decodeCommits(r io.Reader) (readCommits, error) {
	framed, err := gzip.NewReader(r)
	if err != nil {
		return readCommits{}, err
	}
	// Nothing is decoded until the checksum has been confirmed.
	content, err := io.ReadAll(framed)
	if err != nil {
		return readCommits{}, err
	}
	decoder := gob.NewDecoder(bytes.NewReader(content))
	var header cacheHeader
	if err := decoder.Decode(&header); err != nil {
		return readCommits{}, err
	}
	if header.Program != programID() {
		return readCommits{}, errors.New("the file is that of another build")
	}
	read := readCommits{Settings: header.Settings, Steps: header.Steps, Lacking: header.Lacking}
	for i := range header.Entries {
		entry := new(Entry)
		if err := decoder.Decode(entry); err != nil {
			return readCommits{}, err
		}
		if entry.Origin.Files == nil && i > 0 {
			entry.Origin.Files = read.Entries[i-1].Origin.Files
		}
		read.Entries = append(read.Entries, entry)
	}
	return read, nil
}
