.PHONY: cluster-tools

CLUSTER := .venv/cluster
CONDA_INSTALL = command -v micromamba > /dev/null || { echo "make cluster-tools needs micromamba on the PATH" >&2; exit 1; }; \
	micromamba create -q -y -c conda-forge

cluster-tools: $(CLUSTER)/bin/newest-redis-server  ## Put Valkey, the newest Redis and Docker's clients in .venv for the tests; needs micromamba

$(CLUSTER)/bin/valkey-server: | $(BIN)/pip
	@$(CONDA_INSTALL) -p $(CURDIR)/$(CLUSTER) valkey-server docker-compose docker-cli

# In a folder of its own, because Valkey also has a program named redis-server.
$(CLUSTER)/bin/newest-redis-server: | $(CLUSTER)/bin/valkey-server
	@$(CONDA_INSTALL) -p $(CURDIR)/$(CLUSTER)/redis redis-server
	ln -sf ../redis/bin/redis-server $@
