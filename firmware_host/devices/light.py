"""An output that is on or off: the coin LED, or an active buzzer."""

from gpiozero import Factory, OutputDevice


class Light:
    """Wired from its pin to ground. Until it has a pin it does nothing and is never on."""

    def __init__(self) -> None:
        self._output: OutputDevice | None = None
        self._wanted = False

    def connect(self, pin: int, factory: Factory) -> None:
        self._output = OutputDevice(pin, initial_value=self._wanted, pin_factory=factory)

    @property
    def is_on(self) -> bool:
        """Read back from the pin."""
        return self._output is not None and bool(self._output.value)

    def set(self, on: bool) -> None:
        if self._output is not None and on != self._wanted:
            self._output.value = on
        self._wanted = on

    def close(self) -> None:
        if self._output is not None:
            self._output.off()
            self._output.close()
            self._output = None
