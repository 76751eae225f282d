"""The FastAPI application. Websockets do not pass through it: see `socket`."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from . import schemas
from .middleware import RequestChecks, error_reply
from .routes import pages, probes, tables, variants
from .services import Services


def create_app(services: Services | None = None) -> FastAPI:
    """Without services it can only describe itself."""
    app = FastAPIOffline(
        title="Pato",
        version=version("pato-truco"),
        redoc_url=None,
        redirect_slashes=False,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.services = services
    for router in (tables.router, variants.router, probes.router, pages.router):
        app.include_router(router)
    schemas.install(app)
    app.add_exception_handler(RequestValidationError, error_reply)
    app.add_exception_handler(HTTPException, error_reply)
    app.add_middleware(RequestChecks)
    if services is not None:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=services.origins.allowed,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )
    return app
