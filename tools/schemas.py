"""Writes openapi.json and asyncapi.json at the root of the checkout: `make schemas`."""

import json
from pathlib import Path

from app.api.schemas import asyncapi
from app.main import create_app

ROOT = Path(__file__).parent.parent


def texts() -> dict[str, str]:
    """What each file should hold, by its name."""
    app = create_app()
    documents = {"openapi.json": app.openapi(), "asyncapi.json": asyncapi.document(app.version)}
    return {name: json.dumps(document, indent=2, ensure_ascii=False) + "\n" for name, document in documents.items()}


if __name__ == "__main__":
    for name, text in texts().items():
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
