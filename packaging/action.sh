#!/usr/bin/env bash
# The step of the GitHub Action. action.yml sets its variables.
set -u
names=()
while read -r name; do [ -z "$name" ] || names+=("$name"); done <<< "$FILES"
"$PYTHON" "$GITHUB_ACTION_PATH/run" check --format github --fail-on "$FAIL_ON" -- "${names[@]}"
status=$?
[ "$status" = 2 ] && [ "$FAIL_IF_UNAVAILABLE" = false ] && exit 0
exit "$status"
