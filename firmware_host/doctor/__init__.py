"""Examines a box part by part, and says how to cure each fault."""
