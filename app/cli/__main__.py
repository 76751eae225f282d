"""`python -m app.cli` is `pato`."""

from .main import main

if __name__ == "__main__":
    main()
