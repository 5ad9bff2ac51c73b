#!/usr/bin/env bash
# Usage: install.sh FOLDER
#
# Builds eventbook into FOLDER, from the source that this script belongs to.
# If FOR_EXPORT is not empty, the scripts for diagrams and for search in the browser are built in. That takes npm.
set -euo pipefail

mkdir -p "$1"
folder=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."

if [ -n "${FOR_EXPORT:-}" ]; then
	make --no-print-directory assets
fi
# The job may set Go up for a project of its own, and the source may lie within that project's checkout.
env -u GOOS -u GOARCH GOWORK=off go build -mod=readonly -buildvcs=false -o "$folder/eventbook" ./cmd/eventbook
