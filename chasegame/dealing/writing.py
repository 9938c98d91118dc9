"""A scenario's data as TOML, laid out as an author would lay it out."""

from collections.abc import Iterator

import tomli_w

from chasegame.forms.spot import Data

_WIDTH = 110


def _key(name: str) -> str:
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(name)} = {_inline(each)}" for name, each in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"0": value}, multiline_strings=True).removeprefix("0 = ").rstrip("\n")


def _lines(table: Data, prefix: str = "") -> Iterator[str]:
    """What does not fit on a line is spread over several."""
    for name, value in table.items():
        key = prefix + _key(name)
        if len(line := f"{key} = {_inline(value)}") <= _WIDTH or not isinstance(value, dict | list):
            yield line
        elif isinstance(value, dict):
            yield from _lines(value, f"{key}.")
        else:
            yield from (f"{key} = [", *(f"  {_inline(each)}," for each in value), "]")


def as_toml(data: Data) -> str:
    top, sections = {}, list[str]()
    for name, value in data.items():
        if isinstance(value, dict):
            sections += ["", f"[{_key(name)}]", *_lines(value)]
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            sections += [line for each in value for line in ("", f"[[{_key(name)}]]", *_lines(each))]
        else:
            top[name] = value
    return "\n".join([*_lines(top), *sections])
