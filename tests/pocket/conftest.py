from tests.pocket.device import device, new_device, without_server

__all__ = ["device", "new_device", "without_server"]
