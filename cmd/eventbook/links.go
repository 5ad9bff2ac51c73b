package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"eventbook/catalog/source/git"
	"eventbook/web/view"
)

// linkFlags say where the portal is, so that a report can link to it.
type linkFlags struct {
	baseURL, previewRef string
}

func (f *linkFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.baseURL, "base-url", "", "link to previews and snippets in the portal at `URL`")
	cmd.Flags().StringVar(&f.previewRef, "preview-ref", "", "the portal's `REF` for this change, such as billing:fix (default: the current branch)")
}

// portalURL returns the address of the portal's pages for what is checked, or "" if the portal's
// host is not known. A change is shown as the preview of its branch. The checkout may be nil.
func (f *linkFlags) portalURL(ctx context.Context, checkout *git.Checkout, isChange bool) (string, error) {
	base, err := parseBaseURL(f.baseURL)
	switch {
	case err != nil:
		return "", errors.New("--base-url must look like https://example.com/events/")
	case base == nil || base.Host == "":
		// A path alone may be set in the environment for serve, and leads nowhere from a comment.
		return "", nil
	}
	ref := f.previewRef
	if ref == "" && isChange && checkout != nil {
		// GitHub Actions and GitLab CI check out a commit by itself, and name the branch in a variable.
		head := checkout.Head(ctx)
		ref = cmp.Or(head.Branch, os.Getenv("GITHUB_HEAD_REF"), os.Getenv("CI_COMMIT_REF_NAME"), head.Commit)
	}
	root := strings.TrimSuffix(base.String(), "/")
	if ref == "" {
		return root, nil
	}
	return root + view.PreviewPath(ref), nil
}
