.PHONY: promises

promises: $(DEV)  ## Add what is newly public to tests/promises/surface.txt. It never removes a line
	$(BIN)/python -m tools.promises
