"""Reads dice from pictures. Needs the camera extra."""
