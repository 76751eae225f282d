.PHONY: mutation

# It runs in a copy, which is kept so that `mutmut show NAME` there can print a survivor. The copy does not cache
# its games, or every mutant of their constructors would be tested on games that were built without it.
mutation: $(DEV)  ## Mutate app/rules, and fail if its tests miss a mutant; takes about 10 minutes
	$(BIN)/pip install -q mutmut==3.10.0
	@set -e; copy=$$(mktemp -d); mkdir $$copy/app $$copy/tests; echo "Mutating a copy in $$copy"; \
	touch $$copy/app/__init__.py; cp -R app/rules $$copy/app; cp -R tests/rules $$copy/tests; cp tools/mutation.cfg $$copy/setup.cfg; \
	sed -i -e '/^@cache$$/d' -e '/cache_clear/d' $$copy/app/rules/*.py $$copy/tests/rules/made_up.py; \
	cd $$copy; export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1; \
	$(abspath $(BIN))/mutmut run > run.log 2>&1 || { tail -n 40 run.log; exit 1; }; \
	$(abspath $(BIN))/mutmut results --all true > results.txt; \
	sed 's/.*: //' results.txt | sort | uniq -c; \
	test -s results.txt && ! grep -v -e ': killed$$' -e ': timeout$$' results.txt
