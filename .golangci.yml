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
    depguard:
      # Imports run one way: cmd, web, search, catalog/*, catalog.
      rules:
        model:
          files: ["${base-path}/catalog/*.go", "!$test"]
          deny:
            - {pkg: eventbook/, desc: the model depends on no other package}
        readers:
          files: ["${base-path}/catalog/**", "!$test"]
          deny:
            - {pkg: eventbook/search, desc: search depends on the catalog}
        below-web:
          files: ["${base-path}/catalog/**", "${base-path}/search/**", "!$test"]
          deny:
            - {pkg: eventbook/web, desc: the portal depends on the catalog and on search}
            - {pkg: eventbook/static, desc: only the portal has assets}
        views:
          files: ["${base-path}/web/view/**"]
          deny:
            - {pkg: eventbook/web$, desc: handlers choose views}
            - {pkg: eventbook/web/api, desc: JSON is a view of its own}
            - {pkg: eventbook/web/auth, desc: no cached page may depend on who asks}
            - {pkg: github.com/labstack/echo, desc: a view never sees a request}
        below-views:
          files: ["${base-path}/web/*/*.go", "!${base-path}/web/view/*.go", "!$test"]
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
