# make run            serve the sample catalog
# make run DIR=path   serve a folder; ARGS passes options, as in ARGS='--addr 127.0.0.1:9000'
# make test           run all tests, those in Chromium too; SEED=0 gives the property tests a random seed
# make race           run the tests of the packages that share state under the race detector
# make build          build bin/eventbook
# make bench          measure speed and memory; ARGS passes options, as in ARGS='-mode routes -events 100'
# make soak           edit a catalog 1,000 times under load and the race detector; EDITS sets the number
# make release        build archives into dist; PLATFORMS selects, as in PLATFORMS=linux/amd64
# make generate       turn *.templ into Go
# make lint           check style, generated code and go.mod

GOLANGCI_VERSION := v2.15.0
GOLANGCI := bin/golangci-lint-$(GOLANGCI_VERSION)
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := bin/actionlint-$(ACTIONLINT_VERSION)
PACKAGES := static/node_modules/.package-lock.json
SUBSCRIBER := web/subscriber/testdata/project
SUBSCRIBER_TOOLS := $(SUBSCRIBER)/node_modules/.package-lock.json
MERMAID := static/fetched/mermaid.min.js
MINISEARCH := static/fetched/minisearch.js
SHARED_STATE := ./catalog/support/... ./catalog/source/... ./catalog/load/... ./catalog/history/... \
	./catalog/schema ./catalog/check/lint ./catalog/external/remote ./search/... ./web/live ./web/auth
EDITS := 1000
SEED := 1
VERSION = $(shell git describe --tags --always --dirty)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: run build test race bench soak release generate lint assets diagrams chromium actionlint

run: build
	bin/eventbook serve $(if $(DIR),"$(DIR)") $(ARGS)

build: diagrams
	go build -o bin/eventbook ./cmd/eventbook

test: chromium assets $(SUBSCRIBER_TOOLS) $(ACTIONLINT)
	RAPID_SEED=$(SEED) go test -timeout 30m ./...

# The detector makes tests ten times slower, so property tests try fewer cases, and
# of the portal's own tests only those run that load it from several sides at once.
race:
	RAPID_SEED=$(SEED) RAPID_CHECKS=5 go test -race -timeout 30m $(SHARED_STATE)
	go test -race -timeout 30m -run 'Soak|Cache|Queue|Stalled' ./web

bench: build
	go build -o bin/bench ./cmd/bench
	bin/bench $(ARGS) bin/eventbook

soak:
	go test -race -count 1 -timeout 1h -v -run '^TestSoak$$' ./web -edits $(EDITS)

# Unlike a build, a release fails without the scripts from npm.
release: assets
	go run ./cmd/release -version '$(VERSION)' $(PLATFORMS)

generate:
	go tool templ generate -path web

lint: $(GOLANGCI)
	go tool templ generate -path web -check
	go mod tidy -diff
	go vet ./...
	$(GOLANGCI) run ./...

assets: $(MERMAID) $(MINISEARCH)

# The portal works without these scripts, so a build goes on when npm is missing or offline.
diagrams:
	@$(MAKE) --no-print-directory --silent assets || echo "Building without mermaid and minisearch: diagrams will show as their source, and an export will have no search." >&2

chromium:
	@command -v chromium >/dev/null || { \
		echo "The browser tests need chromium on PATH. On Debian: sudo apt-get install chromium" >&2; exit 1; }

$(PACKAGES): static/package.json static/package-lock.json
	@command -v npm >/dev/null || { echo "npm is not on PATH. It fetches mermaid, minisearch, and what the tests need." >&2; exit 1; }
	cd static && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

# The tests paste the commands of "Start building" into a copy of this project.
$(SUBSCRIBER_TOOLS): $(SUBSCRIBER)/package-lock.json $(SUBSCRIBER)/go.sum
	cd $(SUBSCRIBER) && go mod download && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

$(MERMAID): $(PACKAGES)
	cp static/node_modules/mermaid/dist/mermaid.min.js $@

# Every export gets a copy, so the licence goes with it.
$(MINISEARCH): $(PACKAGES)
	cd static/node_modules/minisearch && { echo '/*! MiniSearch'; cat LICENSE.txt; echo '*/'; grep -v sourceMappingURL dist/umd/index.js; } > $(CURDIR)/$@

$(GOLANGCI):
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv bin/golangci-lint $@

$(ACTIONLINT):
	GOBIN="$(CURDIR)/bin" go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)
	mv bin/actionlint $@

# A test of cmd/ci calls this on the manual's workflows, with their repository as DIR.
actionlint: $(ACTIONLINT)
	cd "$(DIR)" && "$(CURDIR)/$(ACTIONLINT)" -no-color
