"""The real daemon on mock pins, worked from a terminal, a script or a browser."""
