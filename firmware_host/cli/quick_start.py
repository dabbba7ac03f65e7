"""Imports the box's libraries without the parts of them that it has no use for.

Those parts are about a quarter of the time to start. Each is still loaded if it is ever called.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

LIBRARIES = (
    "PIL.ImageDraw",
    "PIL.ImageFile",
    "gpiozero",
    "gpiozero.pins.mock",
    "luma.oled.device",
    "msgspec",
)
POSTPONED = (
    # Pillow: photos' tags, and scalable fonts
    *("PIL.ExifTags", "PIL.TiffTags", "PIL.ImageFont", "PIL.ImageText"),
    # gpiozero: finding a pin factory by name, and all but plain inputs and outputs
    *("importlib.metadata", "statistics", "colorzero"),
    *("gpiozero.boards", "gpiozero.internal_devices", "gpiozero.spi_devices"),
    # luma: other kinds of display, and its emulator
    *("luma.core.virtual", "luma.core.bitmap_font", "luma.core.sprite_system", "multiprocessing"),
    *("luma.oled.device.color", "luma.oled.device.greyscale"),
)


@contextmanager
def importing() -> Iterator[None]:
    """Modules live for ever, so searching them for garbage only slows start-up and frames."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def import_libraries() -> None:
    stand_ins = [_stand_in(name) for name in POSTPONED if name not in sys.modules]
    sys.modules.update({module.__name__: module for module in stand_ins})
    # msgspec takes this if it is installed, though from Python 3.11 `typing` will do.
    sys.modules.setdefault("typing_extensions", None)  # type: ignore[arg-type]
    try:
        for library in LIBRARIES:
            import_module(library)
    finally:
        if not sys.modules["typing_extensions"]:
            del sys.modules["typing_extensions"]
        for module in stand_ins:
            _withdraw(module)


def _withdraw(stand_in: ModuleType) -> None:
    if sys.modules.get(stand_in.__name__) is stand_in:
        del sys.modules[stand_in.__name__]


def _stand_in(name: str) -> ModuleType:
    def real(attribute: str) -> Callable[..., object]:
        _withdraw(module)
        found: Callable[..., object] = getattr(import_module(name), attribute)
        return found

    def look_up(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if sys.modules.get(name) is not module:
            return real(attribute)
        # A class, since it may be called or be inherited from.
        return type(attribute, (), {"__new__": lambda _, *a, **kw: real(attribute)(*a, **kw)})

    module = ModuleType(name)
    vars(module)["__getattr__"] = look_up
    return module
