#!/bin/bash
# Turns a Raspberry Pi into a box that boots into the game. Run it again to upgrade.
#
# Each run builds a whole new virtual environment beside the one in use, tries it, and only then
# moves the link /opt/tablebox/current. So a failed upgrade leaves the working box as it was.
set -euo pipefail
shopt -s inherit_errexit
umask 022

usage() {
    cat <<'END'
Usage: sudo hw/install.sh [OPTIONS]

Installs or upgrades tablebox on Raspberry Pi OS (Bookworm or later).

  --web, --no-web        also serve the game as a web page
  --camera, --no-camera  add the packages that read real dice with a camera
  --uart, --no-uart      free GPIO 14 and 15 for a serial dice reader (USB needs no option)
  --dry-run              print the steps and change nothing
  --uninstall            remove the program; keep settings and saved games

Web, camera and UART start off. An upgrade keeps your earlier choices.
END
}

# Tests set a scratch root. System tools are called by their paths under it, so that a test
# which forgets to fake one cannot reach the real thing.
ROOT=${TABLEBOX_SCRATCH_ROOT:-}
BIN=$ROOT/usr/bin
SBIN=$ROOT/usr/sbin
BOOT=$ROOT/boot/firmware
OPT=$ROOT/opt/tablebox
ETC=$ROOT/etc/tablebox
STATE=$ROOT/var/lib/tablebox
STATE_BEFORE=$STATE.before-upgrade
CHOICES=$ETC/install-choices
SAVED_CONSOLE=$ETC/serial-console
REBOOT_FLAG=$ROOT/run/reboot-required
CLONE=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

# Where each file under hw/ goes.
declare -A SYSTEM_FILES=(
    [tablebox.service]=/etc/systemd/system/tablebox.service
    [system/tablebox]=/usr/local/bin/tablebox
    [system/poweroff.rules]=/etc/polkit-1/rules.d/50-tablebox.rules
    [system/pwm.rules]=/etc/udev/rules.d/99-tablebox.rules
    [system/modules.conf]=/etc/modules-load.d/tablebox.conf
)
declare -A wants=([web]=no [camera]=no [uart]=no)
action=install_box
dry_run=
release=  # the one being built
fallback= # the one in use, until the new one has started
switching=
state_copied=
servo_pin= # or None
pin_driver=

# shellcheck source-path=SCRIPTDIR source=system/boot.sh
source "$CLONE/hw/system/boot.sh"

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

read_options() {
    local name option
    for name in "${!wants[@]}"; do
        if grep -qsx "$name=yes" "$CHOICES"; then wants[$name]=yes; fi
    done
    for option; do
        case $option in
        --web | --camera | --uart) wants[${option#--}]=yes ;;
        --no-web | --no-camera | --no-uart) wants[${option#--no-}]=no ;;
        --dry-run) dry_run=yes ;;
        --uninstall) action=uninstall_box ;;
        -h | --help) usage && exit ;;
        *) refuse "unknown option ${option@Q}. See: $0 --help" ;;
        esac
    done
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
    # lgpio and the camera stack come from apt: pip has no lgpio for Python 3.13, and its OpenCV
    # brings a numpy that breaks picamera2.
    local packages=(python3-venv python3-lgpio python3-pil i2c-tools polkitd)
    [[ ${wants[camera]} == no ]] || packages+=(python3-opencv python3-picamera2)
    run "$BIN/apt-get" update -qq
    DEBIAN_FRONTEND=noninteractive run "$BIN/apt-get" install -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${packages[@]}"
}

build_release() {
    local extras='' run_options=''
    if [[ ${wants[web]} == yes ]]; then extras='[web]' run_options=--web; fi
    release=$OPT/releases/$(date +%Y%m%d-%H%M%S)-$$
    run "$BIN/python3" -m venv --system-site-packages "$release"
    # Build from a copy: pip would leave root's files in the clone, and reuse stale ones from it.
    run mkdir "$release/source"
    run cp -r "$CLONE"/{pyproject.toml,README.md,firmware_host,config} "$release/source"
    run cp -r "$CLONE/hw" "$release/hw"
    run chmod -R a+rX "$release/source"
    run "$release/bin/python" -m pip install --quiet --disable-pip-version-check --no-cache-dir \
        --prefer-binary "$release/source$extras"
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
    local imports="import gpiozero, luma.oled.device, serial"
    [[ ${wants[web]} == no ]] || imports+=", starlette, uvicorn"
    [[ ${wants[camera]} == no ]] || imports+=", cv2, picamera2"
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
    for group in gpio i2c dialout video; do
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

# A new version may convert the saved games as it starts, into a form that the old one cannot read.
copy_state() {
    run "$BIN/systemctl" stop tablebox
    run rm -rf "$STATE_BEFORE"
    run cp -a "$STATE/." "$STATE_BEFORE"
    state_copied=yes
}

# By renaming, so that a pulled plug cannot leave a mixture of the two.
restore_state() {
    local folder
    folder=$(realpath "$STATE")
    "$BIN/systemctl" stop tablebox
    "$BIN/sync" --file-system "$STATE_BEFORE"
    rm -rf "$folder.failed"
    mv -T "$folder" "$folder.failed" && mv -T "$STATE_BEFORE" "$folder" && rm -r "$folder.failed"
}

# switch_to RELEASE
switch_to() {
    local name file mode
    for name in "${!SYSTEM_FILES[@]}"; do
        file=$1/hw/$name mode=644
        [[ -z $dry_run ]] || file=$CLONE/hw/$name
        [[ $name != system/tablebox ]] || mode=755
        # An older release may not have every file.
        [[ ! -e $file ]] || write "$ROOT${SYSTEM_FILES[$name]}" "$mode" <"$file"
    done
    run "$BIN/sync" --file-system "$1"
    run ln -sfn "$1" "$OPT/next"
    run mv -T "$OPT/next" "$OPT/current"
    run "$BIN/systemctl" daemon-reload
}

set_up_boot() {
    local config
    config=$(box_config "$servo_pin" "${wants[uart]}")
    write_boot_file config.txt "$config"
    if [[ ${wants[uart]} == yes ]]; then remove_serial_console; else restore_serial_console; fi
}

# Runs at every exit of an install. Until the new release has started, the old one comes back.
finish() {
    local status=$? folder
    set +e # carry on even if the terminal has gone
    if ((status != 0)); then
        echo "The install stopped; the cause is above. Mend it and run this again." >&2
    fi
    if [[ $fallback ]]; then
        if [[ $switching ]]; then
            [[ -z $state_copied ]] || restore_state
            switch_to "$fallback"
            "$BIN/systemctl" restart tablebox
        fi
        echo "The box keeps the version it had." >&2
    fi
    for folder in "$OPT"/releases/*; do
        [[ $folder -ef $OPT/current ]] || rm -rf "$folder"
    done
}

install_box() {
    local name started=yes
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
    switching=yes
    [[ -z $fallback ]] || copy_state
    switch_to "$release"
    run "$BIN/systemctl" enable tablebox
    if ! run "$BIN/systemctl" restart tablebox; then
        echo "The game did not start. See why with: journalctl -u tablebox -n 30" >&2
        [[ -z $fallback ]] || exit 1
        started= # a first install may only lack the boot settings
    fi
    fallback=
    run rm -rf "$STATE_BEFORE"
    for name in web camera uart; do echo "$name=${wants[$name]}"; done | write "$CHOICES"
    step "Checking the boot settings"
    set_up_boot
    [[ -z $dry_run ]] || return 0
    [[ $started || -e $REBOOT_FLAG ]] || exit 1
    step "Installed (web: ${wants[web]}, camera: ${wants[camera]}, UART: ${wants[uart]})"
    echo "Settings are in /etc/tablebox/box.toml. If something is wrong, run: tablebox doctor"
}

uninstall_box() {
    local file
    if [[ -e $ROOT${SYSTEM_FILES[tablebox.service]} ]]; then
        run "$BIN/systemctl" disable --now tablebox
    fi
    for file in "${SYSTEM_FILES[@]}"; do run rm -f "$ROOT$file"; done
    run rm -rf "$OPT"
    run "$BIN/systemctl" daemon-reload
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
