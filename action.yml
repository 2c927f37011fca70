name: Trigpoint
description: Check a paper's references against scholarly indexes, and annotate the lines that are wrong.
branding:
  icon: check-circle
  color: green
inputs:
  files:
    description: The files to check, one a line.
    required: true
  fail-on:
    description: What fails the build, as for `trigpoint check --fail-on`. By default, any alarm or retraction.
    default: ""
  contact:
    description: An e-mail address for the indexes' polite pools, which are faster.
    default: ""
  fail-if-unavailable:
    description: Whether the build fails when an index did not answer and some entry is unchecked.
    default: "true"
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v5
      id: python
      with:
        python-version: "3.13"
        update-environment: false
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/trigpoint-home
        key: trigpoint-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: trigpoint-
    # Inputs reach the script through the environment, so that no file name is read as a command.
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        FILES: ${{ inputs.files }}
        FAIL_ON: ${{ inputs.fail-on }}
        FAIL_IF_UNAVAILABLE: ${{ inputs.fail-if-unavailable }}
        TRIGPOINT_CONTACT: ${{ inputs.contact }}
        TRIGPOINT_HOME: ${{ runner.temp }}/trigpoint-home
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh"
    # Saved after an alarm too, so that the run which follows the fix asks the indexes only about what changed.
    - uses: actions/cache/save@v4
      if: ${{ !cancelled() }}
      with:
        path: ${{ runner.temp }}/trigpoint-home
        key: ${{ steps.cache.outputs.cache-primary-key }}
