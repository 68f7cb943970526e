"""The game in OpenSpiel, and one of OpenSpiel's players as a bot."""

from redrising.extras import require_extra

require_extra("openspiel", "pyspiel")
