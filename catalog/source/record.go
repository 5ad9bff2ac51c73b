package source

import (
	"encoding/json"
	"os"
	"time"

	"eventbook/catalog/source/git"
)

// mirrorRecord is what is known of a mirror. Losing it costs a check and a fetch.
type mirrorRecord struct {
	// Stamp is the mirror's fingerprint when it was last known to be intact.
	Stamp string
	// Offer is what the remote had at the last fetch, which began at Fetched.
	Offer            git.RemoteState
	Created, Fetched time.Time
	// Tried is when the remote was last asked, and Fault why that failed.
	Tried time.Time
	Fault string
	// Kept holds the last good commit of each ref and folder that is in use.
	Kept map[string]keptCommit
}

type keptCommit struct {
	Commit, Branch string
	// Confirmed is when it was last the latest, as of the fetch at Fetched.
	Confirmed, Fetched time.Time
	// Used is when it was last asked for.
	Used time.Time
}

func (m *mirror) readRecord() (r mirrorRecord) {
	content, _ := os.ReadFile(m.Top + ".json")
	if json.Unmarshal(content, &r) != nil || r.Kept == nil {
		return mirrorRecord{Kept: map[string]keptCommit{}}
	}
	return r
}

func (m *mirror) writeRecord(r mirrorRecord) error {
	content, err := json.Marshal(r)
	draft := m.Top + tempMarker + "record"
	if err == nil {
		err = os.WriteFile(draft, content, 0o600)
	}
	if err != nil {
		return err
	}
	return os.Rename(draft, m.Top+".json")
}
