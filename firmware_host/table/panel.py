"""The OLED's size in pixels, for whoever draws on it or drives it."""

WIDTH, HEIGHT = 128, 64
