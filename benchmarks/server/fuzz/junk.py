"""Strategies for values that are wrong in the ways that break parsers."""

import copy
import json
from collections.abc import Iterator
from typing import Any

from hypothesis import strategies as st

Json = dict[str, Any]

_AWKWARD_TEXT = (
    *("\x00", "a\x00b", "\ud800", "\u202e", "\r\n", "%", "%s", "{0}", "{{7*7}}", "'", '"', "../"),
    *("<script>", "٣", "²", "-1", "1e9", "9" * 30, "9" * 5000, "ż" * 300, "eo", "mars", "hard"),
)
_AWKWARD_NUMBERS = (-1, 0, 1, 6, 7, 99, 2**31, 2**63, -(2**63), 10**40, 10**400, 0.5, 1e308)

texts = st.sampled_from(_AWKWARD_TEXT) | st.text(st.characters(), max_size=40)
values = st.recursive(
    st.none() | st.booleans() | st.sampled_from(_AWKWARD_NUMBERS) | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)
not_json = st.binary(max_size=60) | st.builds(
    lambda piece, count: piece * count,
    st.sampled_from([b"[", b'{"a":', b"9", b'"', b"\xff", b" "]),
    st.sampled_from([1, 300, 4000, 5000, 63_000, 100_000]),
)


def encoded(value: object) -> bytes:
    return json.dumps(value).encode()


@st.composite
def spoilt(draw: st.DrawFn, command: Json) -> bytes:
    """`command`, with one thing wrong that the server must refuse it for."""
    field = draw(st.sampled_from(sorted(command)))
    ways = {
        "wrong value": values.filter(lambda value: not _might_do(field, value, command[field])).map(
            lambda value: encoded(command | {field: value})
        ),
        "near miss": st.sampled_from([[command[field]], {field: command[field]}, True, 0.5]).map(
            lambda value: encoded(command | {field: value})
        ),
        "unknown field": st.builds(
            lambda name, value: encoded(command | {f"x{name}": value}), texts, values
        ),
        "cut short": st.integers(0, len(encoded(command)) - 1).map(
            lambda length: encoded(command)[:length]
        ),
        "more after it": st.binary(max_size=9).map(lambda tail: encoded(command) + b"," + tail),
        "not an object": values.filter(lambda value: type(value) is not dict).map(encoded),
        "not JSON": not_json,
    }
    return draw(st.one_of(*ways.values()))


def _might_do(field: str, value: object, right: object) -> bool:
    if field in ("id", "seat") and value is None:
        return True
    if field == "version":
        return value == right
    if field == "seat":
        return type(value) is int and 0 <= value < 6
    return isinstance(value, str) and 0 < len(value) <= 64


def damaged(document: Json) -> st.SearchStrategy[Json]:
    """`document` with a few parts dropped or replaced. It may happen to stay valid."""
    by_shape: dict[tuple[Any, ...], list[tuple[Any, ...]]] = {}
    for path in _paths(document):
        # Without this, nearly all the damage would fall on the items of the longest lists.
        shape = tuple(step if isinstance(step, str) else None for step in path)
        by_shape.setdefault(shape, []).append(path)
    paths = st.sampled_from(list(by_shape.values())).flatmap(st.sampled_from)
    others = paths.map(lambda path: _at(document, path))
    changes = st.lists(st.tuples(paths, st.just(...) | values | others), min_size=1, max_size=2)

    def apply(changes: list[tuple[tuple[Any, ...], Any]]) -> Json:
        result = document
        for path, value in changes:
            result = _replaced(result, path, value)
        return result

    return changes.map(apply)


def _paths(node: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    if isinstance(node, dict | list):
        for step in node if isinstance(node, dict) else range(len(node)):
            yield (*path, step)
            yield from _paths(node[step], (*path, step))


def _at(node: Any, path: tuple[Any, ...]) -> Any:
    return _at(node[path[0]], path[1:]) if path else node


def _replaced(node: Any, path: tuple[Any, ...], value: Any) -> Any:
    """A copy with `value` at `path`, or with nothing there for `...`."""
    step, changed = path[0], copy.copy(node)
    try:
        if path[1:]:
            changed[step] = _replaced(node[step], path[1:], value)
        elif value is ...:
            del changed[step]
        else:
            changed[step] = value
    except (LookupError, TypeError):  # an earlier change took that place away
        return node
    return changed
