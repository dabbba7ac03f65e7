"""Switch off servo pulses, which outlive a crashed daemon. The service runs this as it stops."""

import sys

from firmware_host.devices.pwm import PERIOD_NS, PwmChannel, header_chip


def main() -> int:
    found = header_chip()
    status = 0
    for folder in found[0].glob("pwm[0-9]") if found else ():
        channel = PwmChannel(folder)
        try:
            if channel.read("period") == PERIOD_NS:  # any other rate is not a servo's
                channel.close()
        except OSError as error:
            print(f"Cannot stop the servo on {folder}: {error.strerror}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
