from firmware_host.simulator.browser import simulate
from firmware_host.web.serving import served

__all__ = ["served", "simulate"]
