# "make run" needs only Go. The other targets fetch what more they need.
# docs/commands.md describes them all.

PREFIX  ?= /usr/local
ADDR    ?= 127.0.0.1:8080
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

# Every target compiles with these, so that a package is compiled once natively and once for WASM.
export CGO_ENABLED := 0
export GOFLAGS     := $(sort $(shell go env GOFLAGS) -trimpath)

WASM         := GOOS=js GOARCH=wasm
WASM_TEST    := CHROME="$$(go run ./tools/workshop/browser/which)" $(WASM) go test -exec "'$(CURDIR)/tools/workshop/scripts/wasm-exec'"
NPM_PACKAGES := node_modules/.package-lock.json
GO_TOOLS     := build/tools/staticcheck
PYTHON_TOOLS := build/python/bin/mypy
RUFF_VERSION := 0.16.9
MYPY_VERSION := 2.3.0

.PHONY: run build parts install dist clean browser test test-native test-wasm \
	lint lint-go lint-js lint-python bench screenshots animation record
.NOTPARALLEL:

run: build
	bin/stagewalk serve --addr $(ADDR)

build: parts
	go build -tags site -ldflags '-s -w -X main.version=$(VERSION)' -o bin/ ./tools/stagewalk

# Here the editor is optional: without npm, the page keeps its textarea.
parts:
	-@if command -v npm >/dev/null; then $(MAKE) -s $(NPM_PACKAGES); fi
	go run ./tools/workshop/bundle $(if $(RELEASE),-release)

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install bin/stagewalk "$(DESTDIR)$(PREFIX)/bin/"

dist: RELEASE = 1
dist: $(NPM_PACKAGES) parts
	go run ./tools/workshop/dist '$(VERSION)'

clean:
	rm -rf bin build dist node_modules tools/stagewalk/parts

# Checks

test: test-native test-wasm

# Go's cache of results does not see the WASM change, so it is turned off.
test-native: browser $(NPM_PACKAGES)
	go test -count 1 -timeout 30m ./...

test-wasm: browser $(GO_TOOLS)
	$(WASM_TEST) ./wasm/...

lint: lint-go lint-js lint-python

lint-go: $(GO_TOOLS)
	@unformatted=$$(gofmt -l core tests tools wasm); test -z "$$unformatted" || { echo "Run gofmt on: $$unformatted"; exit 1; }
	go vet ./...
	$(WASM) go vet ./core/... ./wasm/...
	build/tools/staticcheck ./...
	$(WASM) build/tools/staticcheck ./wasm/...

lint-js: $(NPM_PACKAGES)
	npm run --silent lint

lint-python: $(PYTHON_TOOLS)
	build/python/bin/ruff check tools/workshop/recorders
	build/python/bin/ruff format --check tools/workshop/recorders
	cd tools/workshop && ../../build/python/bin/mypy --config-file recorders/pyproject.toml -p recorders
	PYTHONPATH=tools/workshop build/python/bin/python -m unittest discover -s tools/workshop/recorders -t tools/workshop

bench: build browser $(NPM_PACKAGES) $(GO_TOOLS)
	go test -run '^$$' -bench . -benchtime 5s -timeout 60m -p 1 ./tests/bench/...
	$(WASM_TEST) -run '^$$' -bench . -p 1 ./core/ui/internal/layout ./core/ui/internal/graph

# What is made from the running product, and committed

screenshots: browser $(NPM_PACKAGES)
	sh tools/workshop/screenshot/docs.sh

animation: browser $(NPM_PACKAGES)
	go run ./tools/workshop/animation en docs/images/shuffle.gif
	go run ./tools/workshop/animation zh docs/images/shuffle.zh.gif

record:
	PYTHONPATH=tools/workshop python3 -m recorders $(if $(ONLY),--only $(ONLY)) $(if $(LESSON),--only lessons --lesson $(LESSON))

# Set-up

browser:
	@go run ./tools/workshop/browser/which >/dev/null || { test -z "$$CHROME" && tools/workshop/scripts/install-package browser; }

$(NPM_PACKAGES): package-lock.json
	@command -v npm >/dev/null || tools/workshop/scripts/install-package npm
	npm ci --ignore-scripts --no-audit --no-fund

$(GO_TOOLS): tools/workshop/linters/go.mod
	go -C tools/workshop/linters build -o ../../../build/tools/ tool
	@touch $@

$(PYTHON_TOOLS):
	if command -v micromamba >/dev/null; then \
		micromamba create -qy -p "$(CURDIR)/build/python" -c conda-forge ruff=$(RUFF_VERSION) mypy=$(MYPY_VERSION); \
	else \
		python3 -m venv build/python && build/python/bin/pip install -q ruff==$(RUFF_VERSION) mypy==$(MYPY_VERSION); \
	fi
