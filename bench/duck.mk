.PHONY: duck-train duck-exploit duck-results duck-duels duck-sound duck-speed

duck-train: $(RUN)  ## Rebuild the Duck's networks from their seeds; needs a C compiler and over an hour
	$(BIN)/python -m training.stages $(ARGS)

duck-exploit: $(RUN)  ## Train networks and tune scripts to beat the Duck, and see how far they get
	$(BIN)/python -m training.stages $(foreach table,paulista-4 paulista-2 argentino-2,exploit-$(table) script-$(table)) \
		exploit-paulista-4-alone

duck-results: $(RUN)  ## The Duck against the league; choose tables with ARGS="paulista-4 --matches 4000"
	$(BIN)/python -m bench.duck.results $(ARGS)

duck-duels: $(RUN)  ## The Duck with signals, and against its levels
	$(BIN)/python -m bench.duck.duels $(ARGS)

duck-sound: $(RUN)  ## Count the Duck's dominated moves; ARGS="--bot steady" shows it failing
	$(BIN)/python -m bench.duck.soundness $(ARGS)

duck-speed: $(DEV)  ## The Duck's time for a decision
	$(BIN)/python -m bench.duck.decisions
