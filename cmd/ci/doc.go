// Package ci holds the scripts behind action.yml and gitlab.yml, which install
// Eventbook in a pipeline, check a pull request and comment on it.
//
// Its only Go code is their tests, which run them against stand-ins for both forges.
package ci
