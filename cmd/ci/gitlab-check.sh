#!/usr/bin/env bash
# Usage: gitlab-check.sh DIR
#
# Checks the contracts in GitLab CI, and keeps one comment on a merge request. It exits as the check does.
set -euo pipefail

if [ -z "${CI_MERGE_REQUEST_IID:-}" ]; then
	exec eventbook check -- "$1"
fi

# The review needs the tip of the target branch, which a merge request's clone lacks.
# For a request from a fork, it lies in another project than the one that was cloned.
target=${CI_REPOSITORY_URL%"$CI_PROJECT_PATH.git"}$CI_MERGE_REQUEST_PROJECT_PATH.git
git fetch --quiet --no-tags "$target" "refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"

options=(--base "$(git rev-parse FETCH_HEAD)" -- "$1")
key=$CI_JOB_NAME/$1
comments=$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes

comment_url() { echo "$comments/$1"; }
edit_method() { echo PUT; }
auth_header() { echo "PRIVATE-TOKEN: $REVIEW_TOKEN"; }

# own_comments prints a condition for jq.
own_comments() { api --retry 2 "$CI_API_V4_URL/user" | jq --raw-output '".author.id == \(.id | numbers)"'; }

# shellcheck source=cmd/ci/review.sh
source "$(dirname "$0")/review.sh"

status=0
eventbook check "${options[@]}" || status=$?
if [ -z "${REVIEW_TOKEN:-}" ]; then
	echo "REVIEW_TOKEN is not set, so the review is not posted as a comment." >&2
	exit "$status"
fi
write_review "$status"
if ! post_review "$status"; then
	echo "Warning: the review could not be posted as a comment. REVIEW_TOKEN needs the scope api." >&2
fi
exit "$status"
