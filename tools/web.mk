# The browser table's bundle and checks. They need Node; running Pato does not.
WEB_TOOLS := tools/web/node_modules/.package-lock.json
BIOME := tools/web/node_modules/.bin/biome check --config-path=tools/web/biome.json --error-on-warnings

.PHONY: web-tools web lint-web format-web

web-tools: $(WEB_TOOLS)  ## Install esbuild, tsc, Biome and axe-core

$(WEB_TOOLS): tools/web/package.json tools/web/package-lock.json
	npm ci --prefix tools/web --no-audit --no-fund

web: $(WEB_TOOLS) $(RUN)  ## Write app/web/bundle again, after a change to the page's scripts or styles
	$(BIN)/python -m tools.web_bundle

lint-web: $(WEB_TOOLS)  ## Type-check and lint the browser table
	tools/web/node_modules/.bin/tsc -p tools/web
	$(BIOME) app/web/js app/web/css

format-web: $(WEB_TOOLS)
	$(BIOME) --write app/web/js app/web/css

# Without npm, `make test-all` still runs: the checks that need axe-core skip.
test-slow test-all: $(if $(shell command -v npm),$(WEB_TOOLS))
