"""Explains slips of TOML syntax, and mends a copy of each so that the rest of the file can be checked."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import tomli

from chasegame.forms.form import Form
from chasegame.forms.lines import HEADER, header_path, nesting_slip
from chasegame.forms.spot import MOST_BYTES, MOST_PROBLEMS, Data
from chasegame.words import fold

_LONGEST_LINE = 6000
_CURLY = "“”„‘’«»"
_KEY = re.compile(r"\s*[\w.-]+\s*=")
_QUOTED_KEY = re.compile(r"""\s*("[^"]*"|'[^']*')\s*=""")
_CAUSES = {
    "Unclosed array": "A list is not closed. Put a comma between its items and ] after the last.",
    "Unclosed inline table": "A { table } is not closed. Put a comma between its keys and } after the last.",
    "Unterminated string": "Some text has no closing quote.",
    "Expected ']": "A table's header needs its closing brackets, and a name with no spaces.",
    "Cannot declare": "This table is given twice. Join the two, or add the [[header]] missing between them.",
    "Cannot mutate": "This was already written out in full with { } or [ ]. Give it in one place only.",
    "Cannot overwrite": "This is given twice in one table. Keep one, or add the header missing above it.",
    "Duplicate inline": "A key is given twice between these braces. Keep one.",
    "Expected '='": "A line must be key = value, a [table] or a # comment.",
    "Invalid statement": "A line must be key = value, a [table] or a # comment.",
    "Expected newline": "There is more after the value. Put each key on a new line, and # before a comment.",
    "Invalid initial": "A key is missing here. Look for a stray comma, dot or bracket, or an unclosed {.",
    "Illegal character '\\n'": "Some text has no closing quote.",
    "Illegal character": "There is a control character here, which may be invisible. Type the line again.",
    "Unescaped": "Between double quotes, a backslash must be typed twice.",
    "Invalid value": "A value must be a number, true, false, text in quotes, a [list] or a { table }.",
}


class Mended(NamedTuple):
    text: str
    data: Data | None  # None if a slip could not be read past
    slips: list[tuple[int, str]]
    muted: set[int]


class _Fault(NamedTuple):
    line: int
    column: int  # from 0
    cause: str


class _Repair(NamedTuple):
    message: str
    line: str
    guess: bool = False  # the value is not what the author meant, so nothing more is said about it


def mend(text: str, forms: Sequence[Form]) -> Mended:
    lines = text.split("\n")
    slips = _double_brackets(lines, forms)
    muted: set[int] = set()
    parses = min(MOST_PROBLEMS - 1, 3 * MOST_BYTES // len(text))
    outcome = _parse(lines)
    while isinstance(fault := outcome, _Fault):
        if slip := _sheet_too_soon(lines, fault):
            return Mended(text, None, [*slips, slip], muted)
        if parses > 0 and (slip := _comma_put_back(lines, fault)):
            slips.append(slip)
            outcome, parses = _parse(lines), parses - 1
            continue
        line = lines[fault.line - 1]
        for repair in _repairs(line, fault) if len(line) < _LONGEST_LINE else ():
            if parses <= 0:
                last = f"{repair.message} The check stopped here, so there may be more."
                return Mended(text, None, [*slips, (fault.line, last)], muted)
            lines[fault.line - 1] = repair.line
            outcome, parses = _parse(lines), parses - 1
            if _is_past(outcome, fault, repair):
                slips.append((fault.line, repair.message))
                if repair.guess:
                    muted.add(fault.line)
                break
        else:
            return Mended(text, None, [*slips, (_opening_line(text, fault), _cause(fault))], muted)
    return Mended("\n".join(lines), fault, slips, muted)


def _sheet_too_soon(lines: list[str], fault: _Fault) -> tuple[int, str] | None:
    """A table above the first [[header]] of the list that it belongs to."""
    late = HEADER.match(lines[fault.line - 1])
    if not (late and late["open"] == "[[" and fault.cause.startswith("Cannot overwrite")):
        return None
    owner = header_path(late["name"])
    for number, line in enumerate(lines[: fault.line - 1], 1):
        if (early := HEADER.match(line)) and header_path(early["name"])[: len(owner)] == owner:
            below = f"[[{late['name'].strip()}]]"
            return (
                number,
                f"This belongs to a {below} above it, and there is none. Move it below line {fault.line}.",
            )
    return None


def _comma_put_back(lines: list[str], fault: _Fault) -> tuple[int, str] | None:
    """An item that starts its line, after one with no comma. The comma is put in."""
    line = lines[fault.line - 1]
    starts = "\"'{" if fault.cause.startswith("Unclosed array") else ""
    if line[: fault.column].strip() or not line.strip().startswith(tuple(starts)) or _QUOTED_KEY.match(line):
        return None
    for number in range(fault.line - 1, 0, -1):
        if (earlier := lines[number - 1].strip()) and not earlier.startswith("#"):
            lines[fault.line - 1] = f",{line}"
            return number, "A comma is missing at the end of this line."
    return None


def _parse(lines: list[str]) -> Data | _Fault:
    text = "\n".join(lines)
    try:
        return tomli.loads(text + "\n")
    except tomli.TOMLDecodeError as error:
        return _Fault(min(error.lineno, len(lines)), error.colno - 1, error.msg)
    except RecursionError:
        line, message = nesting_slip(text)
        return _Fault(line, -1, message)
    except ValueError:
        longest = max(re.finditer(r"[\d_]+", text), key=lambda digits: len(digits[0]))
        return _Fault(
            text.count("\n", 0, longest.start()) + 1, -1, "This number is far over any key's limit."
        )


def _is_past(outcome: Data | _Fault, fault: _Fault, repair: _Repair) -> bool:
    if not isinstance(outcome, _Fault):
        return True
    if outcome.line == fault.line:
        return not repair.guess and outcome.column > fault.column + 1
    return outcome.line > fault.line and not outcome.cause.startswith(("Unclosed", "Unterminated"))


def _cause(fault: _Fault) -> str:
    if fault.column < 0:
        return fault.cause
    known = (message for start, message in _CAUSES.items() if fault.cause.startswith(start))
    return next(known, f"This is not valid TOML: {fault.cause}.")


def _opening_line(text: str, fault: _Fault) -> int:
    """A missing closer is noticed late, so point at what was opened."""
    lines = text.split("\n")[: fault.line]
    if fault.cause.startswith("Unterminated"):
        opened = [number for number, line in enumerate(lines, 1) if '"""' in line or "'''" in line]
        return opened[-1] if opened else fault.line
    if fault.cause.startswith("Unclosed"):
        depth, pair = 0, "[]" if "array" in fault.cause else "{}"
        lines[-1] = lines[-1][: fault.column] if fault.column else ""
        for number in range(len(lines), 0, -1):
            depth += lines[number - 1].count(pair[0]) - lines[number - 1].count(pair[1])
            if depth > 0:
                return number
    return fault.line


def _double_brackets(lines: list[str], forms: Sequence[Form]) -> list[tuple[int, str]]:
    lists = {tuple(map(fold, table.path)) for form in forms for table in form.sections() if table.repeats}
    slips = []
    for index, line in enumerate(lines):
        if (header := HEADER.match(line)) and header["open"] == "[" and header_path(header["name"]) in lists:
            lines[index] = f"[[{header['name']}]]"
            name = header["name"].strip()
            slips.append((index + 1, f"{name} is a list. Start each entry with double brackets: [[{name}]]."))
    return slips[:MOST_PROBLEMS]


def _repairs(line: str, fault: _Fault) -> Iterator[_Repair]:
    """The likeliest first."""
    if fault.column < 0:
        return
    before, rest = line[: fault.column], line[fault.column :]
    if rest[:1] and rest[0] in "\xa0\u200b\u202f\ufeff":
        message = "There is an invisible character here, perhaps pasted in. Type the line's spaces again."
        yield _Repair(message, re.sub("[\xa0\u200b\u202f\ufeff]", " ", line))
    if rest.startswith(("//", "/*", "--", ";")) and (rest[0] != ";" or rest[1:].strip()):
        yield _Repair(f"A comment starts with #, and not with {rest[:2].strip()}.", before)
    if line.startswith("```"):
        yield _Repair("This marks a block of code in a web page, and is not part of it. Delete it.", "", True)
    if rest[:1] and rest[0] in "–−—":
        yield _Repair("A minus sign must be a plain hyphen: -.", f"{before}-{rest[1:]}")
    if "\\" in line and ("hex" in fault.cause or "scape" in fault.cause):
        message = "Between double quotes, a backslash must be typed twice: \\\\."
        yield _Repair(message, re.sub(r'\\\\|\\(?!")', r"\\\\", line))
    yield from _quote_repairs(line, before, rest, fault.cause)
    yield from _key_repairs(before, rest, fault.cause)
    yield from _value_repairs(before, rest, fault.cause)
    if fault.cause.startswith("Cannot overwrite") and _KEY.match(line):
        yield _Repair(_cause(fault), "", True)
    elif key := _KEY.match(line):
        yield _Repair(_cause(fault), f"{key[0]} nan", True)
    elif not line.lstrip().startswith("[") and fault.cause.startswith(("Expected '='", "Invalid statement")):
        yield _Repair(_cause(fault), "", True)


def _quote_repairs(line: str, before: str, rest: str, cause: str) -> Iterator[_Repair]:
    closed = cause.startswith("Expected newline") and before.rstrip()[-1:] in ('"', "'")
    curly = 'Curly quotes cannot open or close text. Type straight ones: "like this".'
    if rest[:1] and rest[0] in _CURLY:
        straight = re.sub(rf'^.(.*?)[{_CURLY}"](?=\s*(?:$|[,\]}}#=]))', r'"\1"', rest)
        yield _Repair(curly, before + re.sub(rf"(?<=[,=] )[{_CURLY}](.*?)[{_CURLY}]", r'"\1"', straight))
        yield _Repair(curly, f'{before}""', True)
    elif cause.startswith(("Illegal character '\\n'", "Found invalid character '\\n'")):
        if line.rstrip()[-1] in _CURLY:
            yield _Repair(curly, line.rstrip()[:-1] + '"')
        message = 'This text has no closing quote. Text of several lines goes between """ and """.'
        yield _Repair(message, line + '"', True)
    elif closed and "=" not in rest and (key := _KEY.match(line)):
        message = 'A quote inside the text ends it early. Put the whole text between """ and """.'
        yield _Repair(message, f"{key[0]} nan", True)


def _key_repairs(before: str, rest: str, cause: str) -> Iterator[_Repair]:
    if not cause.startswith("Expected '='"):
        return
    if rest.startswith(":"):
        yield _Repair("Put = between a key and its value, not a colon.", f"{before} ={rest[1:]}")
    elif (more := re.match(r"[\w ()-]+(?==)", rest)) and (first := re.search(r"[\w-]+ +$", before)):
        name = fold(first[0] + more[0])
        message = f"A key cannot have a space in it. Write {name}."
        yield _Repair(message, f"{before[: first.start()]}{name} {rest[more.end() :]}")


def _value_repairs(before: str, rest: str, cause: str) -> Iterator[_Repair]:
    if not cause.startswith(("Invalid value", "Expected newline", "Unclosed")):
        return
    if cause.startswith("Unclosed") and before.strip() and re.match(r"""[\w-]+\s*=|["']""", rest):
        yield _Repair("A comma is missing between two items.", f"{before}, {rest}")
    start = max(map(before.rfind, "=[,")) + 1
    head, tail = before[:start], before[start:] + rest
    inside = "[" in head or "{" in head or "=" not in head
    value = re.match(r"[^,\]}#]*" if inside else r"[^#]*", tail)
    if not start or not value or re.search(r"""["\\=]|^\s*['\[{]""", value[0]):
        return
    word, after = value[0].strip(), tail[value.end() :]
    if not word:
        yield _Repair("This key has no value. Give it one, or delete it.", f"{head} nan {after}", True)
    elif (flag := word.lower()) in ("true", "false", "yes", "no"):
        flag = {"yes": "true", "no": "false"}.get(flag, flag)
        yield _Repair(f"Write {flag}, in small letters, not {word}.", f"{head} {flag} {after}")
    elif re.match(r"[+-]?\.?\d(?!\d*\s*[dD])", word):
        message = f"{word[:40]} is not a plain number. Write digits alone, or put text in quotes."
        yield _Repair(message, f"{head} nan {after}", True)
    else:
        example = f': write "{word}"' if len(word) <= 40 else ""
        yield _Repair(f"Text needs quotes{example}.", f'{head} "{word}" {after}')
