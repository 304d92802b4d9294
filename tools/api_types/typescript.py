"""Converts the JSON Schemas of an OpenAPI document to TypeScript declarations."""

import json
from typing import Any

Schema = dict[str, Any]

HEADER = "// Generated from the server's openapi.json by `make api-types`. Do not edit.\n"
PRIMITIVES = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}
SUPPORTED_KEYWORDS = {"$ref", "anyOf", "enum", "type", "items", "additionalProperties", "properties", "required"}
# These do not change a value's TypeScript type.
ANNOTATIONS = {"description", "examples", "format"}


def module(schemas: dict[str, Schema]) -> str:
    """A module that exports one type for each named schema, sorted so that the output is stable."""
    return "\n".join([HEADER, *(_declaration(name, schemas[name]) for name in sorted(schemas))])


def _declaration(name: str, schema: Schema) -> str:
    if "properties" not in schema:
        return f"export type {name} = {_type(schema)};\n"
    return "".join([f"export interface {name} {{\n", *(f"  {member};\n" for member in _members(schema)), "}\n"])


def _members(schema: Schema) -> list[str]:
    required = schema.get("required", [])
    return [
        f"{key if key.isidentifier() else json.dumps(key)}{'' if key in required else '?'}: {_type(value)}"
        for key, value in sorted(schema["properties"].items())
    ]


def _type(schema: Schema) -> str:
    return " | ".join(_alternatives(schema))


def _alternatives(schema: Schema) -> list[str]:
    # Ignoring a keyword could give a wrong type without anyone noticing.
    if unsupported := schema.keys() - SUPPORTED_KEYWORDS - ANNOTATIONS:
        raise ValueError(f"unsupported schema keywords: {', '.join(sorted(unsupported))}")
    if "$ref" in schema:
        return [schema["$ref"].rpartition("/")[2]]
    if "enum" in schema:
        return [json.dumps(value) for value in schema["enum"]]
    if "anyOf" in schema:
        types = [alternative for option in schema["anyOf"] for alternative in _alternatives(option)]
    else:
        names = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        types = [_named_type(name, schema) for name in names]
    return list(dict.fromkeys(types))


def _named_type(name: str, schema: Schema) -> str:
    if name == "array":
        item = _alternatives(schema["items"])
        return f"{item[0]}[]" if len(item) == 1 else f"({' | '.join(item)})[]"
    if name != "object":
        return PRIMITIVES[name]
    if "properties" in schema:
        return f"{{ {'; '.join(_members(schema))} }}"
    return f"Record<string, {_type(schema['additionalProperties'])}>"
