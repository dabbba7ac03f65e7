"""Boots a virtual Pi 5 and checks the installer and the box on it: `make virtual-pi`.

    make virtual-pi ARGS="-k power_cuts"    some of the checks; ARGS go to pytest
    make virtual-pi ARGS=--reuse            today's Python files on the last installed card
    make virtual-pi TABLEBOX_DEBIAN=12      on Debian 12, in place of 13

A check is a test in checks/check_*.py, with the fixtures of fixtures.py. The guest's packages are
listed in image.py, the files put on its card are in card/, and its hardware is in board/.
"""

import os
import platform
import shutil
import sys

import pytest

from tests.virtual_pi.image import DEBIAN, HERE

PACKAGE_OF = {
    "mmdebstrap": "mmdebstrap",
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-img": "qemu-utils",
    "sfdisk": "fdisk",
    "mformat": "mtools",
    "mke2fs": "e2fsprogs",
    "git": "git",
}


def unmet_need():
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        return "an x86-64 computer with Debian 12 or later."
    if os.geteuid() != 0:
        return "root, to build the guest's file system. Run: sudo make virtual-pi"
    if missing := [package for tool, package in PACKAGE_OF.items() if not shutil.which(tool)]:
        return f"more packages. Run: apt install {' '.join(missing)}"
    return None


if __name__ == "__main__":
    if need := unmet_need():
        sys.exit(f"The virtual Pi needs {need}")
    print(f"The virtual Pi runs Debian {DEBIAN}.")
    options = ["-p", "tests.virtual_pi.fixtures", "-o", "python_files=check_*.py"]
    options += ["-o", f"testpaths={HERE / 'checks'}", "-v", "--capture=no", "--tb=short"]
    pytest.register_assert_rewrite("tests.virtual_pi")
    sys.exit(pytest.main([*options, *sys.argv[1:]]))
