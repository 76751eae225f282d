.PHONY: bench-page

bench-page: $(DEV)  ## How soon an invite link shows the name box on a slow phone network; needs Chromium
	$(BIN)/python -m bench.page $(ARGS)
