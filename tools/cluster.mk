.PHONY: cluster-tools

cluster-tools: .venv/cluster/bin/valkey-server  ## Put Valkey and Docker's clients in .venv for the tests; needs micromamba

.venv/cluster/bin/valkey-server: | $(BIN)/pip
	@command -v micromamba > /dev/null || { echo "make cluster-tools needs micromamba on the PATH" >&2; exit 1; }
	micromamba create -q -y -p $(CURDIR)/.venv/cluster -c conda-forge valkey-server docker-compose docker-cli
