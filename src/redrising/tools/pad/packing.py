"""A shared result as text that fits in a link, so that no server need keep it."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from redrising.tools.errors import Refusal
from redrising.tools.pad.model import Pad
from redrising.tools.pad.stored import open_pad, shared_result

_MAX_BYTES = 64_000  # unpacked


def pack(pad: Pad) -> str:
    """The pad's stored form, which names its own format, under zlib and base64url."""
    text = json.dumps(shared_result(pad).dump(), separators=(",", ":"), ensure_ascii=False)
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str) -> Pad:
    inflater = zlib.decompressobj()
    try:
        body = json.loads(inflater.decompress(urlsafe_b64decode(packed + "=="), _MAX_BYTES))
    except (ValueError, RecursionError, zlib.error):
        body = None
    if not (inflater.eof and isinstance(body, dict)):
        raise Refusal("pocket.error.damaged_link")
    return shared_result(open_pad(body))
