"""The modules whose `routes` both hosts mount, by the first parts of their paths.

They are named rather than imported, so that the pocket edition loads only what is asked for.
"""

from importlib import import_module

from redrising.pages.routing import Route

MODULES = {
    "redrising.pages.club.routes": ("clubs",),
    "redrising.pages.pad.routes": ("pad",),
    "redrising.pages.analysis.routes": ("analysis",),
    "redrising.pages.site.companion": ("cards", "aid"),
}


def routes_of(*modules: str) -> list[Route]:
    return [route for module in modules for route in import_module(module).routes]
