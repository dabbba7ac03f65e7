"""Builds the guest from Debian's packages: a card as Raspberry Pi Imager would leave it."""

import os
import shutil
import sys
from pathlib import Path

from tests.virtual_pi.cache import cached, sh

HERE = Path(__file__).parent
DEBIAN = os.environ.get("TABLEBOX_DEBIAN", "13")
# The release's name, its Python, its C library, and what Raspberry Pi OS has only in that release.
SUITE, PYTHON, GLIBC, OWN_PACKAGES = {
    "12": ("bookworm", "3.11", 36, ""),
    "13": ("trixie", "3.13", 41, "cloud-init python3-libgpiod "),
}[DEBIAN]
PACKAGES = (
    # What Raspberry Pi OS Lite has.
    f"systemd-sysv udev dbus libpam-systemd sudo kmod login procps iproute2 {OWN_PACKAGES}"
    # What hw/install.sh and the checks need from apt. The guest has no network.
    "python3-venv python3-pil i2c-tools polkitd "
    "network-manager wpasupplicant dnsmasq-base iw rfkill nftables wireless-regdb "
    "espeak-ng alsa-utils python3-opencv "
    # The kernel, and what builds the board's module and the initramfs.
    "linux-image-amd64 linux-headers-amd64 tiny-initramfs make busybox-static cpio xz-utils"
)
# Loaded by the initramfs. Any other module of Debian's kernel is on the card, for modprobe.
EARLY_MODULES = (
    "virtio_pci virtio_blk virtio_console crc32c_generic ext4 vfat nls_cp437 nls_ascii "
    "9pnet_virtio 9p"
)
PLATFORMS = ["--platform=manylinux2014_x86_64"]
PLATFORMS += [f"--platform=manylinux_2_{glibc}_x86_64" for glibc in range(17, GLIBC + 1)]
# The host's way to the mirror holds for the guest's packages too.
APT_SETTINGS = ["Acquire::http::Proxy", "Acquire::Check-Valid-Until", "Acquire::Check-Date"]


def boot_files():
    """The folder with vmlinuz and initramfs."""
    return cached(kernel, cached(debian, SUITE, PACKAGES), HERE / "board", EARLY_MODULES)


def new_card():
    """The folder with card.qcow2."""
    lgpio = cached(wheels, min(PYTHON, "3.12"), "lgpio>=0.2.2")
    return cached(card, cached(debian, SUITE, PACKAGES), HERE / "card", lgpio)


def debian(folder, suite, packages):
    settings = sh("apt-config", "dump", *APT_SETTINGS).splitlines()
    sh(
        *("mmdebstrap", "--variant=apt", f"--include={packages}"),
        *(f"--aptopt={setting}" for setting in settings),
        "--dpkgopt=force-unsafe-io",
        "--dpkgopt=path-exclude=/usr/share/doc/*",
        "--dpkgopt=path-exclude=/usr/share/locale/*",
        *(suite, folder / "root"),
    )


def kernel(folder, system, board, modules):
    work = shutil.copytree(board, system / "root/tmp" / folder.name, dirs_exist_ok=True)
    inside = f"/tmp/{folder.name}"
    in_root(system / "root", f"{inside}/make-initramfs", inside, *modules.split())
    for name in ("vmlinuz", "initramfs"):
        shutil.copy(work / name, folder)
    shutil.rmtree(work)


def wheels(folder, python, *requirements):
    built_for = [f"--python-version={python}", "--only-binary=:all:", *PLATFORMS]
    sh(sys.executable, "-m", "pip", "download", *built_for, "--dest", folder, *requirements)


def card(folder, system, files, lgpio):
    root, raw = folder / "root", folder / "card.raw"
    sh("cp", "--archive", "--reflink=auto", system / "root", root)
    shutil.rmtree(root / "etc/apt/sources.list.d")
    sh("cp", "--recursive", "--no-target-directory", files, root)
    shutil.copy(next(lgpio.glob("lgpio-*.whl")), root / "root")
    in_root(root, "/root/first-boot")

    sh("truncate", "--size=6300M", raw)
    sh("sfdisk", raw, input="1M,63M,c\n64M,,83\n")
    sh("mformat", "-i", f"{raw}@@1M", "-T", 63 * 2048, "::")
    sh("mcopy", "-i", f"{raw}@@1M", *(root / "boot/firmware").iterdir(), "::")
    sh("mke2fs", "-t", "ext4", "-d", root, "-E", f"offset={64 << 20},nodiscard", raw, "6G")
    sh("qemu-img", "convert", "-f", "raw", "-O", "qcow2", raw, folder / "card.qcow2")
    shutil.rmtree(root)
    raw.unlink()


def in_root(root, *command):
    sh(shutil.which("chroot"), root, *command, env={"PATH": "/usr/sbin:/usr/bin"})
