"""Opens a photo at a size that the reader can afford.

OpenCV and a large photo do not fit in a small Pi's memory together. So this module uses only
Pillow, and shrinks such a photo in a process of its own.
"""

import io
import math
import os
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from PIL import ExifTags, Image, ImageOps

from firmware_host.errors import BadInput

MOST_MEGAPIXELS = 64
WORKING_PIXELS, WORKING_SIDE = 4_000_000, 4096  # More would show no die that the finder can find.
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
STRIP_ROWS = 128
OUT_OF_MEMORY = 3  # The shrinking process's exit status.


def open_photo(path: Path) -> Image.Image:
    """Upright, in RGB."""
    with _opened(path) as image:
        if _working_size(image) == image.size:
            return _shrunk(image)
        shrinker = subprocess.run(
            [sys.executable, "-P", "-m", __name__, path],
            capture_output=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        if shrinker.returncode in (OUT_OF_MEMORY, -9):
            raise MemoryError
        return Image.open(io.BytesIO(shrinker.stdout))  # A damaged photo gives nothing to open.


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    too_large = BadInput(f"{path} is too large. Shrink it to {MOST_MEGAPIXELS} megapixels or less.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except MemoryError:
        raise BadInput(f"There is not enough memory for {path}. Save it as a JPEG.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        reason = getattr(error, "strerror", None) or "it is damaged, or not a picture"
        raise BadInput(f"Cannot read {path}: {reason}. Give a JPEG or PNG photo.") from None


def _working_size(image: Image.Image) -> tuple[int, int]:
    scale = min(
        math.sqrt(WORKING_PIXELS / math.prod(image.size)), WORKING_SIDE / max(image.size), 1
    )
    return math.ceil(image.width * scale), math.ceil(image.height * scale)


def _shrunk(image: Image.Image) -> Image.Image:
    """A strip at a time, so that the whole is never copied."""
    image.draft(None, _working_size(image))
    image.load()
    small = Image.new("RGB", _working_size(image))
    times = image.height / small.height
    for top, bottom in pairwise([*range(0, small.height, STRIP_ROWS), small.height]):
        strip = image.crop((0, round(top * times), image.width, round(bottom * times)))
        if strip.mode.startswith("I"):  # 16-bit grey, which `convert` would clip.
            strip = strip.convert("I").point(lambda shade: shade / 256)
        strip = strip.convert("RGB").resize((small.width, bottom - top), Image.Resampling.BOX)
        small.paste(strip, (0, top))
    turn = ExifTags.Base.Orientation
    small.getexif()[turn] = image.getexif().get(turn, 1)
    return ImageOps.exif_transpose(small) or small


if __name__ == "__main__":
    try:
        _shrunk(Image.open(sys.argv[1], formats=FORMATS)).save(sys.stdout.buffer, "PPM")
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)
