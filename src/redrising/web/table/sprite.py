"""The icons, inside the table's own page.

A browser resolves an icon from another file a moment late, even when it has the file, and then lays
the page out and paints it a second time. Every move brings new icons, so the table cannot pay that.
"""

import re
from functools import cache

from markupsafe import Markup

from redrising.web.markup import static
from redrising.web.static_files import STATIC

_SPRITE = "shared/icons.svg"


@cache
def inline_sprite() -> Markup:
    symbols = re.findall("<symbol.*?</symbol>", (STATIC / _SPRITE).read_text("utf-8"), re.DOTALL)
    return Markup("".join(symbols).replace(' id="', ' id="icon-'))


def with_inline_icons(html: str) -> str:
    return str(html).replace(f'<use href="{static(_SPRITE)}#', '<use href="#icon-')
