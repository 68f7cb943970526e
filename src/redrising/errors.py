"""Errors that a user can cause. Each names its cause in either language."""

from functools import partial
from typing import Any

from redrising.i18n import Translator


class RedRisingError(ValueError):
    """Bad input. `key` and `params` pick a catalogue message; `str()` gives it in English."""

    def __init__(self, key: str, /, **params: object) -> None:
        super().__init__(key)
        self.key = key
        self.params = params

    def message(self, language: str) -> str:
        # A parameter may be the error that caused this one.
        params = {
            name: value.message(language) if isinstance(value, RedRisingError) else value
            for name, value in self.params.items()
        }
        return Translator(language)(self.key, **params)

    def __str__(self) -> str:
        return self.message("en")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.key, **self.params), ()


class IllegalMove(RedRisingError):
    """The answer is not one of the current decision's options."""


class InvalidPosition(RedRisingError):
    """The position, or the set-up of a new game, cannot be."""


class InvalidSave(RedRisingError):
    """The save or record is damaged, or comes from a newer release."""
