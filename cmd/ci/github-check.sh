#!/usr/bin/env bash
# Checks the contracts in GitHub Actions: annotations, the job's summary and one
# comment. Its inputs are the variables that action.yml sets. It exits as the check does.
set -euo pipefail

# The comment links to previews, which an exported portal does not have.
[ -z "$EXPORT" ] || PORTAL=
base=${BASE:-${QUEUE_BASE:-${GITHUB_BASE_REF:+refs/remotes/origin/$GITHUB_BASE_REF}}}
options=(${base:+--base "$base"} ${PORTAL:+--base-url "$PORTAL"} -- "$DIR")
key=${COMMENT_KEY:-"$GITHUB_WORKFLOW/$GITHUB_JOB/$DIR"}
comments=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/$PULL/comments

comment_url() { echo "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/comments/$1"; }
edit_method() { echo PATCH; }
auth_header() { echo "Authorization: Bearer $REVIEW_TOKEN"; }

# own_comments prints a condition for jq. The token of a workflow or of an app is
# refused at /user, and its comments are those of a bot.
own_comments() {
	local status
	status=$(api --retry 2 --output "$scratch/user.json" --write-out '%{http_code}' "$GITHUB_API_URL/user" 2>/dev/null) || true
	case $status in
	200) jq --raw-output '".user.id == \(.id | numbers)"' "$scratch/user.json" ;;
	403) echo '.user.type == "Bot"' ;;
	*)
		echo "GitHub does not say whose the token is (status $status)." >&2
		return 1
		;;
	esac
}

# shellcheck source=cmd/ci/review.sh
source "$(dirname "$0")/review.sh"

status=0
eventbook check --format github "${options[@]}" || status=$?
write_review "$status"
cat "$review" >>"$GITHUB_STEP_SUMMARY"

if [ -n "$PULL" ] && [ "$COMMENT" != false ] && ! post_review "$status"; then
	echo "::warning::The review could not be posted as a comment, and is in the job's summary." \
		"A comment needs the permission pull-requests: write, which a pull request from a fork does not get."
fi
exit "$status"
