"""Writes the TypeScript types of the English catalogue, so that tsc refuses a wrong key or a missing argument."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
OUTPUT = ROOT / "web/shared/text-types.ts"
HEADER = "// Generated from locales/en.json by `make text-types`. Do not edit."


def members(section: dict[str, Any], indent: str) -> Iterator[str]:
    """Yields the lines that declare a section's keys, in the shape that web/app/text/wording.ts gives them."""
    for key, value in section.items():
        if key.endswith("_one"):
            continue
        name = key.removesuffix("_other")
        label = indent + (name if name.isidentifier() else json.dumps(name))
        if isinstance(value, str):
            yield label + signature(value, is_plural=name != key)
        elif "1" in value:
            yield f"{label}: string[];"
        else:
            yield f"{label}: {{"
            yield from members(value, indent + "  ")
            yield f"{indent}}};"


def signature(text: str, *, is_plural: bool) -> str:
    """Returns the type of one text: a string, or a function if it has arguments."""
    types = {name: "number" if style else "Value" for name, style in re.findall(r"\{\{(\w+)(, \w+)?\}\}", text)}
    if is_plural:
        types["count"] = "number"
    fields = "; ".join(f"{name}: {kind}" for name, kind in types.items())
    return f"(values: {{ {fields} }}): string;" if types else ": string;"


def source(catalogue: dict[str, Any]) -> str:
    lines = [HEADER, "", "export type Value = string | number;", ""]
    for name, section in [("AppText", "app"), ("PresetText", "presets")]:
        lines += [f"export interface {name} {{", *members(catalogue[section], "  "), "}", ""]
    lines += ["export type ScriptPhrase ="]
    lines += [f"  | {json.dumps(phrase, ensure_ascii=False)}" for phrase in catalogue["scripts"]]
    return "\n".join(lines) + ";\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the types are out of date")
    check = parser.parse_args().check
    types = source(json.loads((ROOT / "locales/en.json").read_text(encoding="utf-8")))
    if not check:
        OUTPUT.write_text(types, encoding="utf-8")
    elif OUTPUT.read_text(encoding="utf-8") != types:
        sys.exit(f"{OUTPUT.relative_to(ROOT)} is out of date. Run `make text-types`.")


if __name__ == "__main__":
    main()
