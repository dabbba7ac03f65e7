"""Draws a View as 128x64 one-bit pixels."""
