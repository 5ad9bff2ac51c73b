#!/usr/bin/env bash
# Chooses the folder for the program, puts it on the path, and gives the key under
# which it is cached. The key comes from the files, since the action's ref may be a branch.
set -euo pipefail

cd "$GITHUB_ACTION_PATH"
digest=$(
	find go.mod go.sum catalog cmd contracts search static web -name node_modules -prune -o -name fetched -prune -o -type f -print |
		LC_ALL=C sort | tr '\n' '\0' | xargs -0 cksum | git hash-object --stdin
)
key="eventbook-$RUNNER_OS-$RUNNER_ARCH-$digest${EXPORT:+-export}"

echo "key=$key" >>"$GITHUB_OUTPUT"
echo "folder=$RUNNER_TEMP/$key" >>"$GITHUB_OUTPUT"
echo "$RUNNER_TEMP/$key" >>"$GITHUB_PATH"
