"""The FastAPI application. Websockets do not pass through it: see `socket`."""

from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from app.api import probes, schemas, tables, variants
from app.api.guard import Guard, refuse
from app.api.services import Services


def create_app(services: Services | None = None) -> FastAPI:
    """Without services it can only describe itself."""
    app = FastAPIOffline(
        title="Pato",
        version=version("pato-truco"),
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.services = services
    for router in (tables.router, variants.router, probes.router):
        app.include_router(router)
    if find_spec("app.api.pages"):
        import_module("app.api.pages").install(app)
    schemas.install(app)
    app.add_exception_handler(RequestValidationError, refuse)
    app.add_exception_handler(HTTPException, refuse)
    app.add_middleware(Guard)
    if services is not None:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=services.origins.allowed,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["Authorization", "Content-Type"],
        )
    return app
