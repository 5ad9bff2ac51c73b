# shellcheck shell=bash
# What github-check.sh and gitlab-check.sh share. Each of them sets these first:
#
#   options   an array with the arguments of eventbook check
#   key       what tells this job's comment from every other
#   comments  the URL that lists and creates the comments of the pull request
#
# and defines comment_url ID, edit_method, auth_header and own_comments.
# shellcheck disable=SC2154

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
review=$scratch/review.md

# write_review writes the review as Markdown, given the status of a check that has already run.
write_review() {
	local status=$1
	if [ "$status" -le 1 ]; then
		eventbook check --format markdown "${options[@]}" >"$review" 2>/dev/null || status=$?
	fi
	if [ "$status" -gt 1 ]; then
		printf '## Contract check could not run\n\nThe log of the job names the cause.\n' >"$review"
	fi
}

# api calls the forge. The token is read from a pipe, so that no list of processes shows it.
api() {
	curl --silent --show-error --fail --max-time 30 --header @<(auth_header) "$@"
}

# find_comment prints the id of the first comment that we wrote with a marker, if there is one.
find_comment() {
	local marker=$1 own page=1 listed id
	own=$(own_comments) || return
	while :; do
		listed=$(api --retry 2 "$comments?per_page=100&page=$page") || return
		id=$(jq --arg marker "$marker" "first(.[] | select($own) | select(.body | startswith(\$marker)) | .id)" <<<"$listed") || return
		if [ -n "$id" ] || [ "$(jq length <<<"$listed")" -lt 100 ]; then
			echo "$id"
			return
		fi
		page=$((page + 1))
	done
}

# post_review edits our comment, or else creates it if there is anything to say. It takes the check's status.
# Callers test its result, which turns set -e off, so each step returns on failure itself.
post_review() {
	local status=$1 marker id
	marker="<!-- eventbook $(git hash-object --stdin <<<"$key") -->"
	id=$(find_comment "$marker") || return
	jq --raw-input --slurp --arg marker "$marker" '{body: ($marker + "\n\n" + .)}' "$review" >"$scratch/comment.json" || return

	local send=(--output /dev/null --header 'Content-Type: application/json' --data-binary "@$scratch/comment.json")
	if [ -n "$id" ]; then
		api --retry 2 --request "$(edit_method)" "${send[@]}" "$(comment_url "$id")"
	elif [ "$status" != 0 ] || ! grep -qxF '**No changes.**' "$review"; then
		# This is not retried: a request that seemed to fail may have made the comment.
		api "${send[@]}" "$comments"
	fi
}
