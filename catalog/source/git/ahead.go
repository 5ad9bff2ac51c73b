package git

import (
	"context"
	"strconv"
)

// maxCommitsAhead is the most commits, on all branches together, that Ahead looks at.
const maxCommitsAhead = 50000

// Ahead holds, by id, the commits that are on some branch and not on one commit's line.
type Ahead map[string]*Commit

// Ahead reads what all branches have beyond a commit, given by id, with one git command.
func (c *Checkout) Ahead(ctx context.Context, base string) (Ahead, error) {
	commits, err := c.log(ctx, "--max-count="+strconv.Itoa(maxCommitsAhead), "--branches", "--remotes", "--end-of-options", "^"+base)
	ahead := make(Ahead, len(commits))
	for i := range commits {
		ahead[commits[i].ID] = &commits[i]
	}
	return ahead, err
}

// From returns those that lead up to a tip, each before its parents on one line.
func (a Ahead) From(tip string) (commits []*Commit) {
	seen := map[string]bool{}
	for queue := []string{tip}; len(queue) > 0; queue = queue[1:] {
		if commit := a[queue[0]]; commit != nil && !seen[commit.ID] {
			seen[commit.ID], commits, queue = true, append(commits, commit), append(queue, commit.parents...)
		}
	}
	return commits
}
