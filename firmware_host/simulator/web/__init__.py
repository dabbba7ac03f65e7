"""Moved to firmware_host.web and firmware_host.simulator.browser."""
