"""An output that is on or off: the coin LED, or an active buzzer."""

from gpiozero import Factory, OutputDevice


class Light:
    """Wired from its pin to ground. One without a pin does nothing and is never on."""

    def __init__(self, pin: int | None = None, factory: Factory | None = None) -> None:
        fitted = pin is not None and factory is not None
        self._output = OutputDevice(pin, pin_factory=factory) if fitted else None
        self._wanted = False

    @property
    def is_on(self) -> bool:
        """Read back from the pin."""
        return self._output is not None and bool(self._output.value)

    def set(self, on: bool) -> None:
        if self._output is not None and on != self._wanted:
            self._output.value = self._wanted = on

    def close(self) -> None:
        if self._output is not None:
            self._output.off()
            self._output.close()
            self._output = None
