version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    misspell:
      ignore-rules: [mosquitto]
    depguard:
      # A stage of the pipeline imports only those before it; see docs/architecture.md.
      # The stages stand here from last to first, and each is denied all those above.
      rules:
        search:
          files: ["${base-path}/search/**", "!$test"]
          deny: [&web {pkg: eventbook/web}, &static {pkg: eventbook/static}]
        external:
          files: ["${base-path}/catalog/external/**", "!$test"]
          deny: [&search {pkg: eventbook/search}, *web, *static]
        history:
          files: ["${base-path}/catalog/history/**", "!$test"]
          deny: [&external {pkg: eventbook/catalog/external}, *search, *web, *static]
        check:
          files: ["${base-path}/catalog/check/**", "!$test"]
          deny: [&history {pkg: eventbook/catalog/history}, *external, *search, *web, *static]
        payload:
          files: ["${base-path}/catalog/payload/**", "!$test"]
          deny: [&check {pkg: eventbook/catalog/check}, *history, *external, *search, *web, *static]
        load:
          files: ["${base-path}/catalog/load/**", "!$test"]
          deny: [&payload {pkg: eventbook/catalog/payload}, *check, *history, *external, *search, *web, *static]
        source:
          files: ["${base-path}/catalog/source/**", "!$test"]
          deny: [&load {pkg: eventbook/catalog/load}, *payload, *check, *history, *external, *search, *web, *static]
        format:
          files: ["${base-path}/catalog/format/**", "!$test"]
          deny: [&source {pkg: eventbook/catalog/source}, *load, *payload, *check, *history, *external, *search, *web, *static]
        schema:
          files: ["${base-path}/catalog/schema/**", "!$test"]
          deny: [&format {pkg: eventbook/catalog/format}, *source, *load, *payload, *check, *history, *external, *search, *web, *static]
        internal:
          files: ["${base-path}/catalog/internal/**", "!$test"]
          deny: [&schema {pkg: eventbook/catalog/schema}, *format, *source, *load, *payload, *check, *history, *external, *search, *web, *static]
        document:
          files: ["${base-path}/catalog/document/**", "!$test"]
          deny: [{pkg: eventbook/catalog/internal}, *schema, *format, *source, *load, *payload, *check, *history, *external, *search, *web, *static]
        model:
          files: ["${base-path}/catalog/*.go", "${base-path}/catalog/support/**", "!$test"]
          list-mode: lax
          allow: [eventbook/catalog/support]
          deny:
            - {pkg: eventbook/, desc: the model and its helpers come before every stage}
        review:
          files: ["${base-path}/catalog/check/change/**", "!$test"]
          deny:
            - {pkg: eventbook/catalog/check/lint, desc: a review of changes does not depend on the rules of style}
        views:
          files: ["${base-path}/web/view/**", "${base-path}/web/eventview/**"]
          deny:
            - {pkg: eventbook/web$, desc: handlers choose views}
            - {pkg: eventbook/web/api, desc: JSON is a view of its own}
            - {pkg: eventbook/web/auth, desc: no cached page may depend on who asks}
            - {pkg: github.com/labstack/echo, desc: a view never sees a request}
        below-views:
          files: ["${base-path}/web/*/**", "!${base-path}/web/view/**", "!$test"]
          deny:
            - {pkg: eventbook/web/view, desc: only handlers use views}
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - eventbook
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
