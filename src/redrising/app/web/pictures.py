"""The cards' pictures: a subject of `static/pictures/cards`, on its Colour's ground.

Each is a file in a lazy `<img>`, so a page fetches only those in sight and waits for none.
"""

from functools import cache
from pathlib import Path

from markupsafe import Markup

from redrising.app.web.markup import static
from redrising.game.cards.catalogue import COLOUR_OF

_STATIC = Path(__file__).parent / "static"
_IMAGE = Markup('<img class="picture ground-{}" src="{}" alt="" loading="lazy">')


@cache
def picture(card: str) -> Markup:
    """A card that nobody has drawn yet gets a plain one."""
    own = f"pictures/cards/{card}.svg"
    path = own if (_STATIC / own).is_file() else "pictures/plain.svg"
    return _IMAGE.format(COLOUR_OF[card], static(path))
