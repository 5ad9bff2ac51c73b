package web_test

import (
	"net/http"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
)

const scansDocument = `-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Depot, version: 1.0.0}
channels:
  scans: {address: scans, messages: {ParcelScanned: {x-contract: {status: draft}, payload: {$ref: types/scan.json}}}}
operations:
  send: {action: send, channel: {$ref: '#/channels/scans'}}
`

// branchThatRetypes has a draft on main, and the branch retype, which changes the type of its field.
func branchThatRetypes(t *testing.T) *gittest.Repository {
	repo := gittest.New(t, scansDocument+"-- types/scan.json --\n"+`{"properties": {"weight": {"type": "integer"}}}`)
	repo.Git("switch", "-qc", "retype")
	repo.Write("-- types/scan.json --\n" + `{"properties": {"weight": {"type": "string"}}}`)
	repo.Commit("Retype the weight")
	repo.Git("switch", "-q", "main")
	return repo
}

func TestCompareTakesStatusAndSubscribersFromTheTipOfTheBase(t *testing.T) {
	repo := branchThatRetypes(t)
	repo.Write(strings.Replace(scansDocument, "draft", "active", 1) + `-- billing/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Billing, version: 1.0.0}
channels:
  scans: {$ref: '../asyncapi.yaml#/channels/scans'}
operations:
  take: {action: receive, channel: {$ref: '#/channels/scans'}, x-contract: {uses: [weight]}}
`)
	repo.Commit("Release the event, and subscribe")
	serveRepository(t, repo.Dir).Page("/compare?head=retype").Has("main", "the base has released it since", "uses this field")
}

func TestCompareFailsOnTheErrorsThatABranchBrings(t *testing.T) {
	repo := gittest.New(t, "-- eventbook.yaml --\nrules: {no-meaning: error}\n"+`-- depot/Scanned.json --
{"title": "Scanned", "x-contract": {}, "properties": {"weight": {"type": "integer"}}}`)
	repo.Git("switch", "-qc", "sorted")
	repo.Write("-- depot/Sorted.json --\n" + `{"title": "Sorted", "x-contract": {}, "properties": {"chute": {"type": "integer"}}}`)
	repo.Commit("Add an event with no meaning")
	repo.Git("switch", "-q", "main")
	page := serveRepository(t, repo.Dir).Page("/compare?head=sorted")
	page.Has(".outcome.error", "The change brings 1 error")
	page.Has("#errors", "Sorted does not say what it means")
	page.Has("#errors a[href^='/at/sorted/events/'][href$='#check-no-meaning']")
}

func TestCompareReadsWhatASparseCheckoutLeavesOut(t *testing.T) {
	repo := branchThatRetypes(t)
	repo.Git("sparse-checkout", "set", "elsewhere")
	if body := serveRepository(t, repo.Dir).Page("/api/v1/compare?head=.").Body; strings.Contains(body, "parcel-scanned") {
		t.Errorf("an untouched sparse checkout has changes: %s", body)
	}
}

func TestCompareNamesAFileThatTheCloneLacks(t *testing.T) {
	repo := branchThatRetypes(t)
	repo.Git("switch", "-q", "retype")
	repo.Write("-- types/scan.json --\nversion https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("ab", 32) + "\nsize 50\n")
	repo.Commit("Store the schema in LFS")
	repo.Git("switch", "-q", "main")
	res := serveRepository(t, repo.Dir).Get("/compare?head=retype")
	if res.Status != http.StatusUnprocessableEntity {
		t.Errorf("the status is %d, want 422", res.Status)
	}
	res.Has("main", "types/scan.json", "Git LFS")
}
