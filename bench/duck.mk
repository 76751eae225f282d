.PHONY: duck-train duck-exploit duck-results duck-untrained duck-speed

duck-train: $(RUN)  ## Rebuild the Duck's networks from their seeds; needs a C compiler and about 15 minutes
	$(BIN)/python -m training.stages $(ARGS)

duck-exploit: $(RUN)  ## After duck-train: train a network to beat the Duck, and see how far it gets
	$(BIN)/python -m training.stages exploit-paulista-4

duck-results: $(RUN)  ## The Duck against the league and tuned thresholds; choose tables with ARGS="paulista-4"
	$(BIN)/python -m bench.duck.results $(ARGS)

duck-untrained: $(RUN)  ## The Duck against steady wherever it has no network; choose tables with ARGS="mineiro-6"
	$(BIN)/python -m bench.duck.untrained $(ARGS)

duck-speed: $(DEV)  ## The Duck's time for a decision
	$(BIN)/python -m bench.duck.decisions
