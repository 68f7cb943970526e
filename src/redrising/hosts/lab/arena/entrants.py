"""From a name in `--bots` to something that makes that bot."""

import inspect
import random
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any, NamedTuple, cast

from redrising.errors import RedRisingError
from redrising.game import bots
from redrising.game.bots import Bot, UnknownBot
from redrising.game.position.values import printable


class Entrant(NamedTuple):
    name: str
    make: Callable[[int], Bot]  # from a seed, afresh for every game; it must be picklable


def entrant(name: str) -> Entrant:
    """One of our bots by its name, or anybody's as `package.module:Class`."""
    if ":" not in name:
        if name not in (known := (*bots.NAMES, *bots.LEVELS)):
            raise UnknownBot("simulate.error.unknown_bot", name=repr(name), known=", ".join(known))
        return Entrant(name, partial(bots.make, name))
    return Entrant(name, partial(_make_guest, _guest_class(name)))


def _guest_class(name: str) -> Callable[..., Bot]:
    module_name, _, class_name = name.partition(":")
    if not all(part.isidentifier() for part in (*module_name.split("."), class_name)):
        raise RedRisingError("simulate.error.bot_name", name=repr(name))
    # Last in the path: a stray file of the current folder must not shadow a library.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    invalidate_caches()
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if missing and f"{module_name}.".startswith(f"{missing}."):
            raise RedRisingError("simulate.error.no_module", module=module_name) from error
        cause = describe(error)
        raise RedRisingError("simulate.error.import", module=module_name, cause=cause) from error
    found: Any = getattr(module, class_name, None)
    if found is None:
        where = getattr(module, "__file__", None) or module_name
        raise RedRisingError("simulate.error.no_class", where=where, name=class_name)
    if not inspect.isclass(found) or not callable(getattr(found, "choose", None)):
        raise RedRisingError("simulate.error.no_choose", name=name)
    return cast(Callable[..., Bot], found)


def _make_guest(guest: Callable[..., Bot], seed: int) -> Bot:
    # Most first bots call `random.choice`; this makes their games repeatable too.
    random.seed(seed)
    if (numpy_random := sys.modules.get("numpy.random")) is not None:
        numpy_random.seed(seed % 2**32)
    return guest(seed=seed) if "seed" in inspect.signature(guest).parameters else guest()


def uninstalled_modules(entrants: Iterable[Entrant]) -> list[str]:
    """The guests' own top-level modules, which a cluster's workers cannot be expected to have."""
    libraries = [sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")]
    guests = [each.name.partition(":")[0] for each in entrants if ":" in each.name]
    own = {
        name.partition(".")[0]
        for name in guests
        if (file := getattr(sys.modules.get(name), "__file__", None))
        and not any(Path(file).is_relative_to(library) for library in libraries)
    }
    return sorted(own - {"redrising"})


def describe(error: BaseException) -> str:
    """An exception in one line, with the last place in the user's own code that it went through."""
    said = f"{type(error).__name__}: {error}".removesuffix(": ")
    not_theirs = ("<", str(Path(__file__).parents[3]), *sysconfig.get_paths().values())
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(not_theirs)] or frames[1:]
    if theirs and not isinstance(error, SyntaxError):
        said += f" ({Path(theirs[-1].filename).name}:{theirs[-1].lineno}, {theirs[-1].name})"
    return printable(" ".join(said.split()))
