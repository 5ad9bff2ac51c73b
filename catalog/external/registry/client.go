// Package registry compares a catalog with a schema registry that speaks the
// Confluent REST API. It only ever reads.
package registry

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/sr"

	"eventbook/catalog/document"
	"eventbook/catalog/external/remote"
)

// The limits on what is asked of a registry.
const (
	// DefaultRate is in requests a second, and maxConcurrent is how many may be under way.
	DefaultRate   = 50
	maxConcurrent = 4
	timeout       = 10 * time.Second
	// MaxSubjects is the most that a registry may list, pageSize at a time.
	MaxSubjects = 500_000
	pageSize    = 1000
	// MaxVersions is how many of a subject's newest versions are read.
	MaxVersions = 100
	// MaxReferences is how many schemas one may refer to, directly or not.
	MaxReferences = 500
)

// latestVersion stands for a subject's newest version, in a request or in a reference.
const latestVersion = -1

// Client reads one registry.
type Client struct {
	// Address holds no credentials.
	Address string
	// FreshFor is how long a subject that was read is not asked for again. A reading
	// ahead of time, after an edit or a failure, then fetches only what is missing.
	FreshFor time.Duration
	api      *sr.Client
	// contextPrefix starts the listed subjects of the context that Address names, if it names one.
	contextPrefix string
}

// NewClient returns a client that makes at most so many requests a second.
func NewClient(endpoint remote.Endpoint, perSecond int) (*Client, error) {
	service, err := endpoint.Open(remote.Limits{Timeout: timeout, ReplyBytes: document.MaxFileSize, PerSecond: perSecond, Burst: maxConcurrent})
	if err != nil {
		return nil, err
	}
	c := &Client{Address: service.Address}
	if _, name, within := strings.Cut(service.Address, "/contexts/"); within {
		c.contextPrefix = ":." + strings.TrimPrefix(name, ".") + ":"
	}
	c.api, err = sr.NewClient(sr.URLs(service.Address), sr.HTTPClient(service.Client))
	return c, err
}

// listSubjects lists the subjects that are not deleted, sorted. Apicurio filters
// a page after it has cut it, so a short page need not be the last. The list ends
// with a page that adds nothing, which also stops a registry that ignores paging.
func (c *Client) listSubjects(ctx context.Context) ([]string, error) {
	var names []string
	for seen, offset := map[string]bool{}, 0; ; offset += pageSize {
		page, err := c.api.Subjects(sr.WithParams(ctx, sr.Offset(offset), sr.Limit(pageSize)))
		if err != nil {
			return nil, err
		}
		before := len(names)
		for _, name := range page {
			if !seen[name] {
				seen[name], names = true, append(names, strings.TrimPrefix(name, c.contextPrefix))
			}
		}
		switch {
		case page == nil:
			return nil, remote.Malformed
		case len(names) > MaxSubjects:
			return nil, remote.Problem(fmt.Sprintf("it lists more than the limit of %d subjects", MaxSubjects))
		case len(names) == before:
			slices.Sort(names)
			return names, nil
		}
	}
}

// versionResponse is one version of a subject. The library's own type refuses the kinds
// of schema and of rule that it does not know.
type versionResponse struct {
	// Subject is the real name, where an alias was asked for.
	Subject    string               `json:"subject"`
	Version    int                  `json:"version"`
	ID         int                  `json:"id"`
	Type       string               `json:"schemaType"`
	Text       string               `json:"schema"`
	References []sr.SchemaReference `json:"references"`
}

// referencesFrom returns the references of a version of a subject, each in its context.
func (v *versionResponse) referencesFrom(subject string) []sr.SchemaReference {
	references := slices.Clone(v.References)
	for i := range references {
		references[i].Subject = referencedSubject(subject, references[i].Subject)
	}
	return references
}

func (c *Client) fetchVersion(ctx context.Context, subject string, version int) (*versionResponse, error) {
	// As a step of a path, these would lead somewhere else.
	if subject == "" || subject == "." || subject == ".." {
		return nil, remote.Status(http.StatusNotFound)
	}
	which := strconv.Itoa(version)
	if version == latestVersion {
		which = "latest"
	}
	var e versionResponse
	if err := c.api.Do(ctx, http.MethodGet, "/subjects/"+url.PathEscape(subject)+"/versions/"+which, nil, &e); err != nil {
		return nil, err
	}
	if e.Text == "" || e.Version < 1 {
		return nil, remote.Malformed
	}
	return &e, nil
}

// fetchCompatibility returns the compatibility that holds for a subject, or for the whole
// registry when the subject is "". It is "" when the registry does not say.
func (c *Client) fetchCompatibility(ctx context.Context, subject, global string) (string, error) {
	result := c.api.Compatibility(sr.WithParams(ctx, sr.DefaultToGlobal), subject)[0]
	switch status := remote.StatusOf(result.Err); {
	case status == http.StatusNotFound, result.Err == nil && result.Level == 0:
		// Older registries ignore defaultToGlobal.
		return global, nil
	case status == http.StatusForbidden:
		return "", nil
	}
	return strings.ReplaceAll(strings.ToLower(result.Level.String()), "_", "-"), result.Err
}
