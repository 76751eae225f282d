.PHONY: node-packages
NODE_PACKAGES := examples/typescript/node_modules/.package-lock.json

node-packages: $(NODE_PACKAGES)  ## Install what the TypeScript example and the AsyncAPI check need

$(NODE_PACKAGES): examples/typescript/package-lock.json
	cd examples/typescript && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

# Without npm, `make test-all` still runs: the tests that need these packages skip.
test-slow test-all: $(if $(shell command -v npm),$(NODE_PACKAGES))
