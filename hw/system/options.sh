# shellcheck shell=bash
# The installer's options, and what each one needs.

usage() {
    cat <<'END'
Usage: sudo hw/install.sh [OPTIONS]

Installs or upgrades tablebox on Raspberry Pi OS (Bookworm or later).

  --web        also serve the game as a web page
  --hotspot    let the Phone menu start a Wi-Fi network of the box's own; includes --web
  --camera     add the packages that read real dice with a camera
  --uart       free GPIO 14 and 15 for a serial dice reader (USB needs no option)
  --voice      add the packages that call the game aloud
  --mqtt       add the package that publishes events to an MQTT broker
  --dry-run    print the steps and change nothing
  --uninstall  remove the program; keep settings and saved games

The first six start off. An upgrade keeps your earlier choices: take one back with --no-web,
--no-hotspot and so on.
END
}

OPTIONS=(web hotspot camera uart voice mqtt)
# The camera stack comes from apt, as pip's OpenCV brings a numpy that breaks picamera2.
# shellcheck disable=SC2034 # these three are read by name, in needed
declare -A PACKAGES_FOR=(
    [hotspot]="network-manager wpasupplicant dnsmasq-base nftables"
    [camera]="python3-opencv python3-picamera2"
    [voice]="espeak-ng alsa-utils"
) EXTRAS_FOR=(
    [web]=web
    [mqtt]=mqtt
) MODULES_FOR=(
    [web]="segno starlette uvicorn"
    [camera]="cv2 picamera2"
    [mqtt]=paho.mqtt.client
)
declare -A choices

wants() { [[ ${choices[$1]} == yes ]]; }

# needed TABLE: prints the entries of the options that are on, a word to a line.
needed() {
    local -n table=$1
    local name
    for name in "${OPTIONS[@]}"; do
        if wants "$name" && [[ ${table[$name]:-} ]]; then tr ' ' '\n' <<<"${table[$name]}"; fi
    done
}

list_choices() {
    local name
    for name in "${OPTIONS[@]}"; do echo "$name=${choices[$name]}"; done
}

# shellcheck disable=SC2034 # action and dry_run are install.sh's
read_options() {
    local name option
    for name in "${OPTIONS[@]}"; do
        choices[$name]=no
        if grep -qsx "$name=yes" "$SAVED_OPTIONS"; then choices[$name]=yes; fi
    done
    for option; do
        for name in "${OPTIONS[@]}"; do
            case $option in
            "--$name") choices[$name]=yes && continue 2 ;;
            "--no-$name") choices[$name]=no && continue 2 ;;
            esac
        done
        case $option in
        --dry-run) dry_run=yes ;;
        --uninstall) action=uninstall_box ;;
        -h | --help) usage && exit ;;
        *) refuse "unknown option ${option@Q}. See: $0 --help" ;;
        esac
    done
    if wants hotspot; then
        [[ " $* " != *" --no-web "* ]] ||
            refuse "the hotspot is for the web page. To turn both off, add --no-hotspot."
        choices[web]=yes
    fi
}
