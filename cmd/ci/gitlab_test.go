package ci_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"eventbook/catalog/source/git/gittest"
)

// gitlabJob is the part of a job that a runner acts on.
type gitlabJob struct {
	Extends      string
	Variables    map[string]string
	BeforeScript []string `yaml:"before_script"`
	Script       []string
}

// pipeline runs the jobs of gitlab.yml for merge request 7, which comes from a fork.
type pipeline struct {
	repo  *gittest.Repository
	forge *forge
	env   []string
}

func newPipeline(t *testing.T) *pipeline {
	t.Helper()
	p := &pipeline{repo: breakingPull(t), forge: startForge(t)}
	// The copy of Eventbook has the real scripts, but takes the program from TestMain's one build.
	tool := gittest.New(t, "-- cmd/ci/install.sh --\nln -s '"+binFolder+"' \"$1\"\n")
	for _, name := range []string{"gitlab-check.sh", "review.sh"} {
		writeFile(t, tool.Path("cmd/ci/"+name), readFile(t, name))
	}
	tool.Commit("Start")
	tool.Git("tag", "v1")
	host := t.TempDir()
	tool.Git("clone", "--quiet", "--bare", ".", filepath.Join(host, "tools/eventbook.git"))
	p.repo.Git("clone", "--quiet", "--bare", ".", filepath.Join(host, "pottery/kilns.git"))
	// The clone for a merge request has no branch.
	p.repo.Git("update-ref", "-d", "refs/remotes/origin/main")
	p.repo.Git("branch", "--delete", "main")
	p.env = []string{
		"CI_REPOSITORY_URL=file://" + host + "/kim/kilns.git", "CI_PROJECT_PATH=kim/kilns", "CI_API_V4_URL=" + p.forge.url + "/api/v4",
		"CI_MERGE_REQUEST_PROJECT_PATH=pottery/kilns", "CI_MERGE_REQUEST_PROJECT_ID=42", "CI_MERGE_REQUEST_IID=7",
		"CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main", "REVIEW_TOKEN=" + personalToken, "TMPDIR=" + t.TempDir(),
		"CI_PAGES_URL=https://pottery.example.com/kilns",
		// The template installs what is missing, which a test must not.
		"PATH=" + stubs(t, "apt-get", "npm") + ":" + os.Getenv("PATH"),
	}
	return p
}

// stubs returns a folder of programs that only fail.
func stubs(t *testing.T, names ...string) string {
	t.Helper()
	folder := t.TempDir()
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\nexit 1\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

var gitlabInput = regexp.MustCompile(`\$\[\[ inputs\.(\w+) \]\]`)

// gitlabJobs returns the template's jobs, with its inputs filled in.
func gitlabJobs(t *testing.T) (jobs map[string]gitlabJob) {
	t.Helper()
	head, body, _ := strings.Cut(readFile(t, "gitlab.yml"), "\n---\n")
	var header struct {
		Spec struct {
			Inputs map[string]struct{ Default string }
		}
	}
	if err := yaml.Unmarshal([]byte(head), &header); err != nil {
		t.Fatal(err)
	}
	given := map[string]string{"project": "tools/eventbook", "ref": "v1", "dir": contractsDir}
	body = gitlabInput.ReplaceAllStringFunc(body, func(whole string) string {
		name := gitlabInput.FindStringSubmatch(whole)[1]
		input, declared := header.Spec.Inputs[name]
		if !declared {
			t.Fatalf("the input %s is not declared", name)
		}
		return cmp.Or(given[name], input.Default)
	})
	if err := yaml.Unmarshal([]byte(body), &jobs); err != nil {
		t.Fatal(err)
	}
	return jobs
}

func (p *pipeline) run(t *testing.T, name string) (j job) {
	t.Helper()
	jobs := gitlabJobs(t)
	env := append(slices.Clone(p.env), "CI_JOB_NAME="+name)
	for variable, value := range jobs[name].Variables {
		env = append(env, variable+"="+value)
	}
	script := slices.Concat(jobs[jobs[name].Extends].BeforeScript, jobs[name].Script)
	j.log, j.status = shell(t, p.repo.Dir, strings.Join(script, "\n"), env...)
	return j
}

func TestTheGitLabJobKeepsOneCommentUpToDate(t *testing.T) {
	p := newPipeline(t)
	p.run(t, "contracts").expect(t, 1, "breaking: The field cone is removed.")
	p.forge.expect(t, "This concerns @pottery/finishing.")

	ours := p.forge.comments[0].Body
	p.forge.comments = nil
	p.forge.add(stranger, ours)
	p.forge.add(person, "Coverage is 80%.")
	p.forge.add(person, ours)
	p.repo.Write(kilns)
	p.run(t, "contracts").expect(t, 0, "No changes.")
	p.forge.expect(t, "check failed", "Coverage is 80%.", "check passed")
}

func TestTheGitLabJobGivesItsVerdictWithoutAComment(t *testing.T) {
	p := newPipeline(t)
	p.env = append(p.env, "REVIEW_TOKEN=")
	p.run(t, "contracts").expect(t, 1, "REVIEW_TOKEN is not set")
	p.env = append(p.env, "REVIEW_TOKEN=expired")
	p.run(t, "contracts").expect(t, 1, "could not be posted")
	p.env = append(p.env, "CI_MERGE_REQUEST_IID=")
	p.run(t, "contracts").expect(t, 0, "Checked 1 event")
	p.forge.expect(t)
}

func TestTheGitLabJobExportsForPages(t *testing.T) {
	p := newPipeline(t)
	p.run(t, ".eventbook-export").expect(t, 0, "")
	if feed := readFile(t, p.repo.Path("public/changes.atom")); !strings.Contains(feed, "https://pottery.example.com/kilns/") {
		t.Errorf("the export's feed has no link to the portal:\n%s", feed)
	}
}
