name: Eventbook
description: Check event contracts, comment on the pull request, and export the portal.
branding: {icon: book-open, color: blue}

inputs:
  dir:
    description: The folder of the contracts.
    default: .
  check:
    description: Whether to check them. Either way, later steps can run eventbook.
    default: 'true'
  base:
    description: The ref to review against. The default is the base of the pull request or of the merge queue.
    default: ''
  comment:
    description: Whether to keep a comment with the review on the pull request.
    default: 'true'
  comment-key:
    description: Tells this comment from others. The default is made of the workflow, the job and dir.
    default: ''
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}
  export:
    description: A folder into which to export the portal, once the check has passed.
    default: ''
  base-url:
    description: The address of the portal, for links in the export, or else for links to previews in the comment.
    default: ''

# Inputs reach the scripts through the environment, so that none is ever read as shell code.
runs:
  using: composite
  steps:
    - id: source
      name: Identify the source
      shell: bash
      env:
        EXPORT: ${{ inputs.export }}
      run: bash "$GITHUB_ACTION_PATH/cmd/ci/github-locate.sh"

    - id: cache
      name: Restore an earlier build
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.source.outputs.folder }}
        key: ${{ steps.source.outputs.key }}

    - name: Install Go
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build Eventbook
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        FOLDER: ${{ steps.source.outputs.folder }}
        FOR_EXPORT: ${{ inputs.export }}
      run: bash "$GITHUB_ACTION_PATH/cmd/ci/install.sh" "$FOLDER"

    # A cache is usually saved only when the job passes, which a gate often does not.
    - name: Keep the build
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.source.outputs.folder }}
        key: ${{ steps.source.outputs.key }}

    - name: Check the contracts
      if: inputs.check != 'false'
      shell: bash
      env:
        DIR: ${{ inputs.dir }}
        BASE: ${{ inputs.base }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        PULL: ${{ github.event.pull_request.number }}
        COMMENT: ${{ inputs.comment }}
        COMMENT_KEY: ${{ inputs.comment-key }}
        REVIEW_TOKEN: ${{ inputs.token }}
        EXPORT: ${{ inputs.export }}
        PORTAL: ${{ inputs.base-url }}
      run: bash "$GITHUB_ACTION_PATH/cmd/ci/github-check.sh"

    - name: Export the portal
      if: inputs.export != ''
      shell: bash
      env:
        DIR: ${{ inputs.dir }}
        EXPORT: ${{ inputs.export }}
        PORTAL: ${{ inputs.base-url }}
      run: eventbook export --out "$EXPORT" ${PORTAL:+--base-url "$PORTAL"} -- "$DIR"
