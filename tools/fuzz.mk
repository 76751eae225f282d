.PHONY: fuzz

fuzz: $(DEV)  ## The long form of tests/fuzz; takes over half an hour. Vary it with FUZZ_SEED=7 FUZZ_SCALE=100
	FUZZ_SCALE=$(or $(FUZZ_SCALE),30) $(BIN)/pytest tests/fuzz --timeout=0 -rP $(ARGS)
