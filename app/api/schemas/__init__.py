"""The published schemas, `/openapi.json` and `/asyncapi.json`. Each is made when it is first asked for."""

from functools import cache, partial

from fastapi import FastAPI
from fastapi.responses import JSONResponse

from . import asyncapi, openapi


def install(app: FastAPI) -> None:
    app.openapi = cache(partial(openapi.document, app))  # type: ignore[method-assign]

    @app.get("/asyncapi.json", include_in_schema=False)
    async def get_asyncapi() -> JSONResponse:
        return JSONResponse(asyncapi.document(app.version))
