#!/bin/bash
# Turns a Raspberry Pi into a box that boots into the game. Run it again to upgrade.
#
# Each run builds a whole new virtual environment beside the one in use, tries it, and only then
# moves the link /opt/tablebox/current. So a failed upgrade leaves the working box as it was.
set -euo pipefail
shopt -s inherit_errexit
umask 022

# Tests set a scratch root. System tools are called by their paths under it, so that a test
# which forgets to fake one cannot reach the real thing.
ROOT=${TABLEBOX_SCRATCH_ROOT:-}
BIN=$ROOT/usr/bin
SBIN=$ROOT/usr/sbin
BOOT=$ROOT/boot/firmware
OPT=$ROOT/opt/tablebox
ETC=$ROOT/etc/tablebox
STATE=$ROOT/var/lib/tablebox
SAVED_OPTIONS=$ETC/install-choices
SAVED_CONSOLE=$ETC/serial-console
REBOOT_FLAG=$ROOT/run/reboot-required
CLONE=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

HOTSPOT_PROFILE=/etc/NetworkManager/system-connections/tablebox-hotspot.nmconnection
# Where each file under hw/ goes.
declare -A SYSTEM_FILES=(
    [tablebox.service]=/etc/systemd/system/tablebox.service
    [tablebox-first-picture.service]=/etc/systemd/system/tablebox-first-picture.service
    [system/tablebox]=/usr/local/bin/tablebox
    [system/poweroff.rules]=/etc/polkit-1/rules.d/50-tablebox.rules
    [system/pwm.rules]=/etc/udev/rules.d/99-tablebox.rules
    [system/modules.conf]=/etc/modules-load.d/tablebox.conf
    [system/journald.conf]=/etc/systemd/journald.conf.d/50-tablebox.conf
    [system/hotspot-wall]=/etc/NetworkManager/dispatcher.d/pre-up.d/tablebox
    [system/hotspot.nmconnection]=$HOTSPOT_PROFILE
    [system/hotspot.rules]=/etc/polkit-1/rules.d/51-tablebox-hotspot.rules
    [system/hotspot-dns.conf]=/etc/NetworkManager/dnsmasq-shared.d/tablebox.conf
)
# NetworkManager ignores a profile that others can read.
declare -A MODES=([system/tablebox]=755 [system/hotspot-wall]=755 [system/hotspot.nmconnection]=600)
action=install_box
dry_run=
release=  # the one being built
fallback= # the one in use, until the new one has stayed up
switching=
servo_pin= # or None
pin_driver=

# shellcheck source-path=SCRIPTDIR source=system/boot.sh
source "$CLONE/hw/system/boot.sh"
# shellcheck source-path=SCRIPTDIR source=system/options.sh
source "$CLONE/hw/system/options.sh"
# shellcheck source-path=SCRIPTDIR source=system/upgrade.sh
source "$CLONE/hw/system/upgrade.sh"

step() { printf '\n== %s\n' "$1"; }

refuse() {
    echo "Error: $1" >&2
    exit 2
}

# Everything that changes the machine goes through run or write.
run() {
    if [[ $dry_run ]]; then echo "would run: ${*//$'\n'/; }"; else "$@"; fi
}

# write FILE [MODE], from standard input. A pulled plug leaves the old file or the new one.
write() {
    if [[ $dry_run ]]; then
        cat >/dev/null
        echo "would write: $1"
        return
    fi
    mkdir -p "$(dirname "$1")"
    cat >"$1.new"
    [[ -z ${2:-} ]] || chmod "$2" "$1.new"
    sync "$1.new"
    mv "$1.new" "$1"
    sync "$(dirname "$1")"
}

check_machine() {
    [[ -f $BOOT/config.txt ]] ||
        refuse "$BOOT/config.txt is missing: this needs Raspberry Pi OS Bookworm or later.
To play on this computer instead, run: make sim"
    plain_config >/dev/null ||
        refuse "$BOOT/config.txt has lost the line '$END_MARK'. Put it back after tablebox's lines."
    [[ -z $dry_run ]] || return 0
    [[ $("$BIN/id" -u) == 0 ]] || refuse "this needs root. Run: sudo $0 $*"
    exec 9>"$ROOT/run/tablebox-install.lock"
    flock -n 9 || refuse "another install is running. Wait for it to end."
}

install_packages() {
    # lgpio comes from apt, as pip has none for Python 3.13.
    local packages=(python3-venv python3-lgpio python3-pil i2c-tools polkitd)
    mapfile -t -O "${#packages[@]}" packages < <(needed PACKAGES_FOR)
    run "$BIN/apt-get" update -qq
    DEBIAN_FRONTEND=noninteractive run "$BIN/apt-get" install -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${packages[@]}"
}

build_release() {
    local extras run_options=''
    extras=$(needed EXTRAS_FOR | paste -sd ,)
    if wants web; then run_options=--web; fi
    release=$OPT/releases/$(date +%Y%m%d-%H%M%S)-$$
    run "$BIN/python3" -m venv --system-site-packages "$release"
    # Build from a copy: pip would leave root's files in the clone, and reuse stale ones from it.
    run mkdir "$release/source"
    run cp -r "$CLONE"/{pyproject.toml,README.md,firmware_host,config} "$release/source"
    run cp -r "$CLONE/hw" "$release/hw"
    # A release holds only the files that it wants, so going back to it also undoes an option.
    wants hotspot || run rm "$release"/hw/system/hotspot*
    run chmod -R a+rX "$release/source"
    run "$release/bin/python" -m pip install --quiet --disable-pip-version-check --no-cache-dir \
        --prefer-binary "$release/source${extras:+[$extras]}"
    write "$release/run.env" <<<"RUN_OPTIONS=$run_options"
}

# Stops the install if the new release refuses the box's settings.
read_settings() {
    local folder=$release file=$ETC/box.toml pins
    [[ -e $file ]] || file=$CLONE/config/box.toml
    [[ -z $dry_run ]] || folder=$OPT/current
    if [[ ! -d $folder ]]; then # a dry run before the first install
        servo_pin=$(sed -nE 's/^servo *= *([0-9]+).*/\1/p' "$CLONE/config/box.toml")
        return
    fi
    pins=$(PYTHONDONTWRITEBYTECODE=1 "$folder/bin/tablebox" check --json --config "$file")
    pins=$("$folder/bin/python" -Pc 'import json, sys
pins = json.load(sys.stdin)["pins"]
print(pins["servo"], pins.get("driver"))' <<<"$pins")
    read -r servo_pin pin_driver <<<"$pins"
}

try_release() {
    local module imports="import gpiozero, luma.oled.device, serial"
    for module in $(needed MODULES_FOR); do imports+=", $module"; done
    # A bare import would prove nothing: one lgpio on PyPI is an empty file, and Bookworm's own
    # gpiod is version 1.
    case $pin_driver in
    lgpio) imports+="; from lgpio import SET_PULL_NONE" ;;
    *) imports+="; from gpiod import request_lines" ;;
    esac
    # Importing lgpio leaves a pipe in the working directory.
    run env -C "$release/source" "$release/bin/python" -c "$imports"
    run rm -r "$release/source"
}

add_user() {
    local group
    if ! "$BIN/id" tablebox &>/dev/null; then
        run "$SBIN/useradd" --system --user-group --no-create-home \
            --home-dir /var/lib/tablebox --shell /usr/sbin/nologin tablebox
    fi
    for group in gpio i2c dialout video audio; do
        run "$SBIN/groupadd" --system --force "$group"
        run "$SBIN/usermod" --append --groups "$group" tablebox
    done
    run mkdir -p "$STATE"
    run "$BIN/chown" -R tablebox:tablebox "$STATE"
}

add_settings() {
    [[ ! -e $ETC/box.toml && ! -L $ETC/box.toml ]] || return 0
    # With the values commented out, an upgrade can still improve a default.
    {
        echo "# This box's settings. To change one, remove the # before it and edit the value."
        echo "# Then run: tablebox check && sudo systemctl restart tablebox"
        echo
        sed -E '/^[[:space:]]*(#|$)|^\[[a-z_.]+\]/! s/^/#/' "$CLONE/config/box.toml"
    } | write "$ETC/box.toml"
}

# They may now hold a broker's password. The maker must still read them, for `tablebox check`.
hide_settings() {
    run "$BIN/chown" "${SUDO_USER:-root}:tablebox" "$ETC/box.toml"
    run chmod 640 "$ETC/box.toml"
}

# place_system_files [FOLDER]: installs those that this copy of hw/ has, and removes the others.
place_system_files() {
    local name place had_profile=
    [[ ! -e $ROOT$HOTSPOT_PROFILE ]] || had_profile=yes
    for name in "${!SYSTEM_FILES[@]}"; do
        place=$ROOT${SYSTEM_FILES[$name]}
        if [[ $dry_run && ${1:-} ]]; then # which has built no release
            if [[ $name != system/hotspot* ]] || wants hotspot; then write "$place" </dev/null; fi
        elif [[ ${1:-} && -e $1/$name ]]; then
            write "$place" "${MODES[$name]:-644}" <"$1/$name"
        elif [[ -e $place ]]; then
            run rm "$place"
        fi
    done
    run "$BIN/systemctl" daemon-reload
    # Never up or down: the maker may be logged in over Wi-Fi. A stopped NetworkManager is no fault.
    if [[ $had_profile || -e $ROOT$HOTSPOT_PROFILE ]]; then
        run "$BIN/nmcli" connection reload || true
    fi
}

# switch_to RELEASE
switch_to() {
    run "$BIN/sync" --file-system "$1"
    place_system_files "$1/hw"
    run ln -sfn "$1" "$OPT/next"
    run mv -T "$OPT/next" "$OPT/current"
}

# From now on, and not only after a reboot.
keep_the_log() {
    run "$BIN/systemctl" restart systemd-journald
    run "$BIN/journalctl" --flush
}

set_up_boot() {
    local config
    config=$(box_config "$servo_pin" "${choices[uart]}")
    write_boot_file config.txt "$config"
    if wants uart; then remove_serial_console; else restore_serial_console; fi
}

# Runs at every exit of an install. Until the new release has stayed up, the old one comes back.
finish() {
    local status=$? folder
    set +e # carry on even if the terminal has gone
    if ((status != 0)); then
        echo "The install stopped; the cause is above. Mend it and run this again." >&2
    fi
    if [[ $fallback && $switching ]]; then
        go_back_to "$fallback"
    elif [[ $fallback ]]; then
        echo "The box keeps the version it had." >&2
    fi
    for folder in "$OPT"/releases/*; do
        [[ $folder -ef $OPT/current ]] || rm -rf "$folder"
    done
}

install_box() {
    local started=yes
    [[ ! -d $OPT/current ]] || fallback=$(readlink "$OPT/current")
    [[ $dry_run ]] || trap finish EXIT
    step "Installing Debian packages"
    install_packages
    step "Building tablebox (a few minutes on a small Pi)"
    build_release
    read_settings
    try_release
    step "Setting up the service"
    add_user
    add_settings
    if wants mqtt; then hide_settings; fi
    switching=yes
    [[ -z $fallback ]] || copy_state
    switch_to "$release"
    keep_the_log
    run "$BIN/systemctl" enable tablebox
    if ! run "$BIN/systemctl" restart tablebox; then
        echo "The game did not start. See why with: journalctl -u tablebox -n 30" >&2
        [[ -z $fallback ]] || exit 1
        started= # a first install may only lack the boot settings
    fi
    if [[ $fallback ]]; then
        step "Watching the new version for $WATCH_SECONDS seconds. You may play meanwhile"
        if ! run stays_up; then
            echo "The game started and then died. See why with: journalctl -u tablebox -n 30" >&2
            exit 1
        fi
    fi
    fallback=
    run rm -rf "$STATE_BEFORE" "$UNUSED_MARK"
    list_choices | write "$SAVED_OPTIONS"
    step "Checking the boot settings"
    set_up_boot
    [[ -z $dry_run ]] || return 0
    [[ $started || -e $REBOOT_FLAG ]] || exit 1
    step "Installed ($(list_choices | paste -sd ' '))"
    echo "Settings are in /etc/tablebox/box.toml. If something is wrong, run: tablebox doctor"
}

uninstall_box() {
    local unit
    for unit in tablebox tablebox-first-picture; do
        [[ ! -e $ROOT${SYSTEM_FILES[$unit.service]} ]] || run "$BIN/systemctl" disable --now "$unit"
    done
    place_system_files
    run rm -rf "$OPT"
    write_boot_file config.txt "$(plain_config)"
    restore_serial_console
    [[ $dry_run ]] || step "Removed tablebox"
    echo "Kept: your settings in /etc/tablebox, the saved games in /var/lib/tablebox, the user"
    echo "that owns them, and Debian's packages. To delete the first three as well:"
    echo "  sudo rm -r /etc/tablebox /var/lib/tablebox && sudo userdel tablebox"
}

read_options "$@"
check_machine "$@"
unset TABLEBOX_CONFIG TABLEBOX_STATE
"$action"
if [[ $dry_run ]]; then
    step "Dry run: nothing was changed"
elif [[ -e $REBOOT_FLAG ]]; then
    echo "Restart the Pi to finish: sudo reboot"
fi
