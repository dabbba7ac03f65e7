"""Renders scenes of dice and trains the camera's two networks on them. See docs/camera.md."""
