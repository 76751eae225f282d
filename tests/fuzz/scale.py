"""How hard the fuzzers try. `make fuzz` raises both."""

import os

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
