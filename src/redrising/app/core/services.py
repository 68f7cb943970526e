"""Putting the services together."""

import inspect
from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from redrising.app.features import FEATURES

T = TypeVar("T")


class Services:
    """Builds each service once, when it is first asked for: `services[Tables]`.

    A constructor is given the services that its annotations name. So the pocket edition imports
    and builds only what the page in hand needs; a container library wants every provider at once.
    """

    def __init__(self, storage: Literal["sql", "device"], ports: Mapping[type, object]) -> None:
        """`ports` gives the host's object, or its class, for each port that the host fills.

        A feature's ports are filled by the `PORTS` of its module called `storage`.
        """
        self._storage = storage
        self._ports = ports
        self._built: dict[type, Any] = {Services: self}

    def __getitem__(self, kind: type[T]) -> T:
        if kind not in self._built:
            filler = self._ports.get(kind) or self._feature_port(kind)
            if isinstance(filler, type):
                wanted = inspect.signature(filler).parameters.values()
                filler = filler(*(self[parameter.annotation] for parameter in wanted))
            self._built[kind] = filler
        service: T = self._built[kind]
        return service

    def _feature_port(self, kind: type) -> object:
        for feature in reversed(FEATURES):  # one that builds on another may fill its port
            if feature.name in kind.__module__.split(".")[2:3] or kind.__name__ in feature.fills:
                return getattr(feature.module(self._storage), "PORTS", {}).get(kind, kind)
        return kind
