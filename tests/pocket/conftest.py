from tests.pocket.device import device, new_device, without_server
from tests.server.daily import clock, short_deals

__all__ = ["clock", "device", "new_device", "short_deals", "without_server"]
