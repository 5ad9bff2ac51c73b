# A template for GitLab CI. docs/check.md says how to include it.
spec:
  inputs:
    project:
      description: The path of your copy of Eventbook on this GitLab, such as tools/eventbook.
    ref:
      description: A tag, a branch or a full commit id of that copy.
    dir:
      description: The folder of the contracts.
      default: .
    stage:
      description: The stage of the job contracts.
      default: test
    image:
      description: An image of Debian with Go.
      default: golang:1.26-bookworm
---
# Extend this job to have eventbook on the path. It is built outside the checkout,
# where its own sample would count among your contracts.
.eventbook:
  image: $[[ inputs.image ]]
  variables:
    GIT_DEPTH: '0'
  before_script:
    - eventbook_source=$(mktemp -d)
    - git -C "$eventbook_source" init --quiet
    - git -C "$eventbook_source" fetch --quiet --depth 1 "${CI_REPOSITORY_URL%"$CI_PROJECT_PATH.git"}$[[ inputs.project ]].git" "$[[ inputs.ref ]]"
    - git -C "$eventbook_source" checkout --quiet FETCH_HEAD
    - |
      for program in ${NEEDED_PROGRAMS:-}; do
        command -v "$program" >/dev/null || { apt-get update -qq && apt-get install -qq --no-install-recommends "$program"; }
      done
    - bash "$eventbook_source/cmd/ci/install.sh" "$eventbook_source/bin"
    - export PATH="$eventbook_source/bin:$PATH"

contracts:
  extends: .eventbook
  stage: $[[ inputs.stage ]]
  # Two pipelines of one merge request must not both create the comment.
  resource_group: contracts-$CI_COMMIT_REF_SLUG
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    NEEDED_PROGRAMS: jq
  script:
    - bash "$eventbook_source/cmd/ci/gitlab-check.sh" "$[[ inputs.dir ]]"

# Extend this job as pages, to publish the portal with GitLab Pages.
.eventbook-export:
  extends: .eventbook
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    NEEDED_PROGRAMS: npm
    FOR_EXPORT: 'true'
  script:
    - eventbook export --out public --base-url "$CI_PAGES_URL" -- "$[[ inputs.dir ]]"
  artifacts:
    paths: [public]
