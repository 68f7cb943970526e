"""The Gymnasium environment. Importing this registers it as `RedRisingSolo-v0`."""

from redrising.hosts.lab.envs.solo_v0 import SoloEnv as env

__all__ = ["env"]
