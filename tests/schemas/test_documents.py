import json

import httpx
import pytest
from jsonschema import Draft202012Validator

from app.protocol.examples.tables import EXAMPLES
from app.protocol.frames.client import CLIENT_FRAME
from app.protocol.http import players, requests, tournament_requests
from tests.schemas.published import ASYNCAPI, OPENAPI, ROOT, SHAPES, openapi_validator
from tools.schemas import texts

OPERATIONS = [operation for methods in OPENAPI["paths"].values() for operation in methods.values()]


@pytest.mark.parametrize("name", ["openapi.json", "asyncapi.json"])
def test_the_checked_in_file_is_what_the_models_give_and_the_server_serves(server, name):
    checked_in = (ROOT / name).read_text(encoding="utf-8")
    is_fresh = checked_in == texts()[name]
    assert is_fresh, f"{name} is stale: run `make schemas`"
    assert httpx.get(f"{server.url}/{name}", timeout=60).json() == json.loads(checked_in)


def test_every_schema_and_field_is_described_and_every_example_is_valid():
    assert set(EXAMPLES) <= set(SHAPES)
    for name, shape in SHAPES.items():
        Draft202012Validator.check_schema(shape)
        assert shape["description"]
        assert all(field["description"] for field in shape.get("properties", {}).values())
        openapi_validator(name).validate(shape["examples"][0])


def test_every_route_and_parameter_is_described():
    for operation in OPERATIONS:
        assert operation["description"]
        assert all(parameter["description"] for parameter in operation.get("parameters", ()))


def test_every_refusal_is_a_code_and_a_message():
    assert "ValidationError" not in json.dumps(OPENAPI)
    for operation in OPERATIONS:
        refusals = [response for status, response in operation["responses"].items() if int(status) >= 400]
        assert refusals
        for response in refusals:
            content = response["content"]["application/json"]
            assert content["schema"] == {"$ref": "#/components/schemas/ErrorReply"}
            if "example" in content:
                openapi_validator("ErrorReply").validate(content["example"])
                assert f"`{content['example']['code']}`" in response["description"]


def test_only_what_a_client_sends_is_closed_to_added_fields():
    closed = {name for name, shape in SHAPES.items() if shape.get("additionalProperties") is False}
    frames = {member["$ref"].rpartition("/")[2] for member in SHAPES["ClientFrame"]["oneOf"]}
    assert closed == frames | {name for name in SHAPES if name.endswith("Request")} | {"ReservedBot", "ReservedPerson"}
    act = {"type": "act", "turn": 1, "action": {"type": "fold", "slot": 0}}
    assert not openapi_validator("ClientFrame", closed=False).is_valid(act)


def test_the_server_takes_the_examples_of_what_a_client_sends():
    for name, shape in SHAPES.items():
        if shape.get("additionalProperties") is False:
            parse = (
                (vars(requests) | vars(tournament_requests) | vars(players))[name].model_validate_json
                if "Frame" not in name
                else CLIENT_FRAME.validate_json
            )
            assert type(parse(json.dumps(shape["examples"][0]))).__name__ == name


def test_both_files_give_a_frame_the_same_shape():
    for name, shape in ASYNCAPI["components"]["schemas"].items():
        assert untitled(shape) == untitled({key: SHAPES[name][key] for key in SHAPES[name] if key != "discriminator"})


def untitled(shape):
    def drop_title(schema):
        return {key: value for key, value in schema.items() if key != "title" or not isinstance(value, str)}

    return json.loads(json.dumps(shape), object_hook=drop_title)


def test_only_a_status_and_an_actions_type_are_closed_to_added_values():
    actions = {member["$ref"].rpartition("/")[2] for member in SHAPES["Action"]["oneOf"]}
    for name, shape in SHAPES.items():
        for word, field in shape.get("properties", {}).items():
            if shape.get("additionalProperties") is False or name in actions or word == "status":
                assert "x-extensible-enum" not in json.dumps(field)
            else:
                assert '"enum"' not in json.dumps(field)
    for name in ("ErrorReply", "ErrorFrame", "Reason"):
        newer = SHAPES[name]["examples"][0] | {"code": "a_later_code"}
        assert openapi_validator(name, closed=False).is_valid(newer) and not openapi_validator(name).is_valid(newer)


def test_whatever_a_generator_makes_a_model_of_has_a_name_of_its_own():
    """Modelina calls the others `AnonymousSchema_12`, and makes nothing of a later version of AsyncAPI."""
    titles = []

    def note(schema):
        if schema.keys() & {"enum", "anyOf", "oneOf", "properties"}:
            titles.append(schema.get("title"))
        return schema

    json.loads(json.dumps(ASYNCAPI["components"]["schemas"]), object_hook=note)
    assert ASYNCAPI["asyncapi"] == "3.0.0" and None not in titles and len(set(titles)) == len(titles) > 50


@pytest.mark.parametrize("path", ["/v1/rooms", "/v1/quick", "/v1/tournaments", "/v1/players"])
def test_a_route_that_heeds_an_api_key_tells_generated_clients_to_send_one(path):
    security = OPENAPI["paths"][path]["post"]["security"]
    assert {} in security
    assert any(security)
