"""Follows dice through a video, to tell those that were thrown from those that were moved."""
