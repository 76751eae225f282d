"""The published schemas."""

from fastapi import FastAPI


def install(app: FastAPI) -> None:
    app.description = "A Truco server."
