package ci_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"eventbook/catalog/source/git/gittest"
)

// action is the part of action.yml that a runner acts on.
type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

type step struct {
	ID, If, Run, Uses string
	Env, With         map[string]string
}

// runner runs action.yml as GitHub would for pull request 7. Its cache always has the program.
type runner struct {
	repo  *gittest.Repository
	forge *forge
	// context holds the values of expressions, such as inputs.dir.
	context map[string]string
	env     []string
}

func newRunner(t *testing.T) *runner {
	t.Helper()
	r := &runner{repo: breakingPull(t), forge: startForge(t)}
	r.context = map[string]string{
		"github.token": workflowToken, "github.action_path": top, "inputs.dir": contractsDir,
		"github.event.pull_request.number": "7", "github.event.merge_group.base_sha": "",
	}
	r.env = []string{
		"GITHUB_ACTION_PATH=" + top, "GITHUB_API_URL=" + r.forge.url, "GITHUB_REPOSITORY=pottery/kilns", "GITHUB_BASE_REF=main",
		"GITHUB_WORKFLOW=Contracts", "GITHUB_JOB=check", "RUNNER_OS=Linux", "RUNNER_ARCH=X64",
	}
	return r
}

var (
	expression = regexp.MustCompile(`\$\{\{ (\S+) \}\}`)
	condition  = regexp.MustCompile(`^(\S+) != '(.*)'$`)
)

// job is what one run of the action leaves.
type job struct {
	log, summary string
	status       int
}

func (r *runner) run(t *testing.T) (j job) {
	t.Helper()
	var a action
	if err := yaml.Unmarshal([]byte(readFile(t, filepath.Join(top, "action.yml"))), &a); err != nil {
		t.Fatal(err)
	}
	context, temp := maps.Clone(r.context), t.TempDir()
	expand := func(text string) string {
		return expression.ReplaceAllStringFunc(text, func(whole string) string {
			value, known := context[expression.FindStringSubmatch(whole)[1]]
			if !known {
				t.Fatalf("%s has no value", whole)
			}
			return value
		})
	}
	for name, input := range a.Inputs {
		if _, given := context["inputs."+name]; !given {
			context["inputs."+name] = expand(input.Default)
		}
	}
	for _, name := range []string{"path", "summary"} {
		writeFile(t, filepath.Join(temp, name), "")
	}
	for _, s := range a.Runs.Steps {
		if test := condition.FindStringSubmatch(s.If); s.If != "" && expand("${{ "+test[1]+" }}") == test[2] {
			continue
		}
		if s.Uses != "" {
			restoreFromCache(t, s, expand(s.With["path"]))
			context["steps."+s.ID+".outputs.cache-hit"] = "true"
			continue
		}
		env := slices.Clone(r.env)
		for name, value := range s.Env {
			env = append(env, name+"="+expand(value))
		}
		if r.runStep(t, s, temp, env, context, &j); j.status != 0 {
			break
		}
	}
	j.summary = readFile(t, filepath.Join(temp, "summary"))
	return j
}

func restoreFromCache(t *testing.T, s step, folder string) {
	t.Helper()
	if !strings.HasPrefix(s.Uses, "actions/cache/restore@") {
		t.Fatalf("%s runs although the program is cached", s.Uses)
	}
	if err := os.Symlink(binFolder, folder); err != nil {
		t.Fatal(err)
	}
}

// runStep runs a script, and adds its outputs to the context.
func (r *runner) runStep(t *testing.T, s step, temp string, env []string, context map[string]string, j *job) {
	t.Helper()
	if expression.MatchString(s.Run) {
		t.Errorf("an expression would be read as shell code in %s", s.Run)
	}
	outputs, paths := filepath.Join(temp, "outputs"), filepath.Join(temp, "path")
	writeFile(t, outputs, "")
	log, status := shell(t, r.repo.Dir, s.Run, append(env,
		"RUNNER_TEMP="+temp, "GITHUB_OUTPUT="+outputs, "GITHUB_PATH="+paths, "GITHUB_STEP_SUMMARY="+filepath.Join(temp, "summary"),
		"PATH="+strings.ReplaceAll(readFile(t, paths), "\n", ":")+os.Getenv("PATH"))...)
	j.log, j.status = j.log+log, status
	for line := range strings.Lines(readFile(t, outputs)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		context["steps."+s.ID+".outputs."+name] = value
	}
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func (j job) expect(t *testing.T, status int, inLog string) {
	t.Helper()
	if j.status != status || !strings.Contains(j.log, inLog) {
		t.Fatalf("want the status %d and %q, got %d and:\n%s", status, inLog, j.status, j.log)
	}
}

func TestTheActionKeepsOneCommentUpToDate(t *testing.T) {
	r := newRunner(t)
	failed := r.run(t)
	failed.expect(t, 1, "::error file=the contracts/kilns.yaml")
	if !strings.Contains(failed.summary, "The field cone is removed.") {
		t.Errorf("the summary is %s", failed.summary)
	}
	r.forge.expect(t, "This concerns @pottery/finishing.")

	r.forge.add(bot, "Coverage is 80%.")
	r.repo.Write(kilns)
	r.run(t).expect(t, 0, "")
	r.forge.expect(t, "Contract check passed", "Coverage is 80%.")

	r.context["inputs.base"] = "no-such-branch"
	r.run(t).expect(t, 2, "no such branch")
	r.forge.expect(t, "could not run", "Coverage is 80%.")
}

func TestTheActionEditsNoCommentButItsOwn(t *testing.T) {
	for _, token := range []string{workflowToken, personalToken} {
		r := newRunner(t)
		r.context["inputs.token"] = token
		r.run(t).expect(t, 1, "")
		// Somebody has copied the comment with its marker, and ours is on the second page.
		ours := r.forge.comments[0]
		r.forge.comments = nil
		for range 100 {
			r.forge.add(stranger, ours.Body)
		}
		r.forge.add(ours.User, ours.Body)

		r.env = append(r.env, "GITHUB_WORKFLOW=Another")
		r.run(t).expect(t, 1, "")
		r.env = r.env[:len(r.env)-1]
		r.repo.Write(kilns)
		r.run(t).expect(t, 0, "")
		r.forge.expect(t, append(slices.Repeat([]string{"check failed"}, 100), "check passed", "check failed")...)
	}
}

func TestAPullRequestThatChangesNoContractGetsNoComment(t *testing.T) {
	r := newRunner(t)
	r.repo.Write(kilns)
	r.run(t).expect(t, 0, "")
	r.forge.expect(t)
}

func TestAForkStillGetsItsVerdict(t *testing.T) {
	r := newRunner(t)
	r.context["github.token"] = forkToken
	r.run(t).expect(t, 1, "::warning::The review could not be posted")
	r.repo.Write(strings.Replace(kilns, "cone:", "shelf: {type: string}, cone:", 1))
	r.run(t).expect(t, 0, "::warning::The review could not be posted")
}

func TestTheActionOutsideAPullRequest(t *testing.T) {
	r := newRunner(t)
	r.context["github.event.pull_request.number"], r.env = "", append(r.env, "GITHUB_BASE_REF=")
	r.run(t).expect(t, 0, "")
	r.context["github.event.merge_group.base_sha"] = strings.TrimSpace(r.repo.Git("rev-parse", "main"))
	r.run(t).expect(t, 1, "The field cone is removed.")
	r.context["inputs.check"] = "false"
	r.run(t).expect(t, 0, "")
	r.forge.expect(t)
}

func TestTheActionExportsOnlyWhatPasses(t *testing.T) {
	r := newRunner(t)
	r.context["inputs.export"], r.context["inputs.base-url"] = "the site", "https://pottery.example.com/kilns"
	r.run(t).expect(t, 1, "")
	if _, err := os.Stat(r.repo.Path("the site")); err == nil {
		t.Error("a catalog that fails its check is exported")
	}
	r.repo.Write(kilns)
	r.run(t).expect(t, 0, "")
	if feed := readFile(t, r.repo.Path("the site/changes.atom")); !strings.Contains(feed, "https://pottery.example.com/kilns/") {
		t.Errorf("the export's feed has no link to the portal:\n%s", feed)
	}
}
