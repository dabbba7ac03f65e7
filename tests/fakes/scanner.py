"""A phone's camera pointed at the OLED, with two real QR decoders behind it."""

import cv2
import numpy as np
import zxingcpp
from PIL import Image, ImageChops, ImageFilter

FINE = 8  # dots to a pixel of the panel, of which the last row and column are its dark gap
BEZEL = 24  # pixels of black round the panel


def photograph(panel, *, scale=4.0, blur=0.0, glow=0.0, turn=0.0, noise=0.0):
    """`scale` is camera pixels to one of the panel's, in which `blur` and `glow` are measured.

    `glow` is overexposure, which spreads the lit pixels into the dark ones.
    """
    cell = np.zeros((FINE, FINE), np.uint8)
    cell[:-1, :-1] = 255
    seen = Image.fromarray(np.kron(np.pad(np.asarray(panel, bool), BEZEL), cell))
    seen = seen.filter(ImageFilter.GaussianBlur(blur * FINE))
    seen = ImageChops.add(seen, seen.point(lambda level: level * glow))
    seen = seen.rotate(turn, Image.Resampling.BILINEAR, expand=True)
    seen = seen.resize([round(side * scale / FINE) for side in seen.size], Image.Resampling.BOX)
    grain = np.random.default_rng(1).normal(0, noise, seen.size[::-1])
    return np.clip(20 + 0.85 * np.asarray(seen) + grain, 0, 255).astype(np.uint8)


def zxing(photo):
    found = zxingcpp.read_barcode(photo, zxingcpp.BarcodeFormat.QRCode)
    return found.text if found else None


def opencv(photo):
    return cv2.QRCodeDetectorAruco().detectAndDecode(photo)[0] or None


def scan(panel):
    return zxing(photograph(panel, blur=0.3, turn=5))
