"""`@declaration`: a frozen dataclass whose methods are shared, not generated.

Generating six methods for each of some ninety classes was a quarter of the start-up time of
`redrising score`. Declarations are made once, at import, so a generic `__init__` costs nothing.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def declaration(cls: type[T]) -> type[T]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works out a signature for it
    for name, method in _METHODS.items():
        if name not in vars(cls):
            setattr(cls, name, method)
    return dataclass(init=False, repr=False, eq=False)(cls)


def _init(self: Any, *args: object, **keywords: object) -> None:
    fields = self.__dataclass_fields__
    given = dict(zip(fields, args, strict=False), **keywords)
    values = {name: given.get(name, field.default) for name, field in fields.items()}
    complete = all(value is not MISSING for value in values.values())
    if not complete or len(given) < len(args) + len(keywords) or given.keys() - values.keys():
        raise TypeError(f"{type(self).__name__} takes {', '.join(fields) or 'nothing'}")
    for name, value in values.items():
        object.__setattr__(self, name, value)


def _values(self: Any) -> tuple[object, ...]:
    return tuple([getattr(self, name) for name in self.__dataclass_fields__])


def _equal(self: object, other: object) -> bool:
    return type(self) is type(other) and _values(self) == _values(other)


def _hash(self: object) -> int:
    return hash(_values(self))


def _repr(self: Any) -> str:
    shown = (f"{name}={getattr(self, name)!r}" for name in self.__dataclass_fields__)
    return f"{type(self).__name__}({', '.join(shown)})"


def _refuse(self: object, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change {name!r}")


_METHODS = {
    "__init__": _init,
    "__eq__": _equal,
    "__hash__": _hash,
    "__repr__": _repr,
    "__setattr__": _refuse,
    "__delattr__": _refuse,
}
