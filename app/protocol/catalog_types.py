"""Types whose values come from the catalog of variants. They load no pydantic, so that frames can use them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from ..rules.catalog import VARIANTS


@dataclass(frozen=True)
class Published:
    """An annotation that adds keywords to a field's JSON schema. They are worked out when the schema is made."""

    keywords: Callable[[], dict[str, Any]]

    def __get_pydantic_json_schema__(self, schema: Any, handler: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return handler(schema) | self.keywords()


VariantName = Annotated[str, Published(lambda: {"enum": [*VARIANTS]})]
