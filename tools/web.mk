# Checks for the browser table. They need Node; running Pato does not.
WEB_TOOLS := tools/web/node_modules/.package-lock.json
BIOME := tools/web/node_modules/.bin/biome check --config-path=tools/web/biome.json --error-on-warnings

.PHONY: web-tools lint-web format-web

web-tools: $(WEB_TOOLS)  ## Install tsc, Biome and axe-core, which the browser tests use

$(WEB_TOOLS): tools/web/package.json tools/web/package-lock.json
	npm ci --prefix tools/web --no-audit --no-fund

lint-web: $(WEB_TOOLS)  ## Type-check and lint the browser table
	tools/web/node_modules/.bin/tsc -p tools/web
	$(BIOME) app/web/js app/web/css

format-web: $(WEB_TOOLS)
	$(BIOME) --write app/web/js app/web/css

# Without npm, `make test-all` still runs: the checks that need axe-core skip.
test-slow test-all: $(if $(shell command -v npm),$(WEB_TOOLS))
