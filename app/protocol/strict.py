"""The base of everything that a client sends, and the wording of its refusals."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

MOST_FIELDS = 32


class Strict(BaseModel):
    """No unknown fields and no coercion: `"0"`, `0.0` and `false` are not 0."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True)


class Body(Strict):
    """Part of an HTTP request, which is large enough to hold thousands of unknown fields."""

    @model_validator(mode="before")
    @classmethod
    def _few_fields(cls, value: Any) -> Any:
        """Pydantic would describe every one of them."""
        for fields in (value, value.get("action")) if isinstance(value, dict) else ():
            if isinstance(fields, dict) and len(fields) > MOST_FIELDS:
                raise ValueError(f"an object has {len(fields)} fields, and none here has over {MOST_FIELDS}")
        return value


def explain(errors: Iterable[Mapping[str, Any]]) -> str:
    """Names the first few faults that pydantic found. It repeats no value that was sent, as one may be a token."""
    return "; ".join(_explain(error) for error, _ in zip(errors, range(3), strict=False))


def _explain(error: Mapping[str, Any]) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "json_invalid":
        return f"not valid JSON: {context.get('error', 'it cannot be read')}"
    if kind == "union_tag_invalid":
        cause = f"unknown type; expected one of {context['expected_tags']}"
    else:
        cause = _CAUSES.get(kind) or error["msg"].removeprefix("Value error, ")
    path = ".".join(ascii(str(part)[:32])[1:-1] for part in error["loc"])
    return f"{path}: {cause}" if path else cause


_CAUSES = {
    "extra_forbidden": "unknown field",
    "missing": "this field is required",
    "union_tag_not_found": "the field type is required",
    "model_attributes_type": "expected a JSON object",
    "dict_type": "expected a JSON object",
    "string_unicode": "not valid Unicode text, such as a lone surrogate",
}
