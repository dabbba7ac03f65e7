# shellcheck shell=bash
# The installer's edits to config.txt and cmdline.txt. Each can be undone exactly.

BEGIN_MARK="# tablebox: begin (hw/install.sh rewrites these lines)"
END_MARK="# tablebox: end"
DISABLED_MARK="# tablebox turned off: "
SERIAL_CONSOLE='console=(serial0|ttyAMA0|ttyS0)[^[:space:]]*'

# boot_lines SERVO_PIN UART
boot_lines() {
    # The file may end in a section for another model, such as [cm5].
    printf '%s\n' "$BEGIN_MARK" "[all]" dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000
    case $1 in
    12 | 13) echo "dtoverlay=pwm,pin=$1,func=4" ;;
    18 | 19) echo "dtoverlay=pwm,pin=$1,func=2" ;;
    esac
    if [[ $2 == yes ]]; then
        printf '%s\n' enable_uart=1 "[pi5]" dtoverlay=uart0-pi5 "[all]"
    fi
    echo "$END_MARK"
}

# Prints config.txt as it would be without tablebox. Fails if the end mark has been lost.
plain_config() {
    awk -v begin="$BEGIN_MARK" -v end="$END_MARK" -v disabled="$DISABLED_MARK" '
        index($0, begin) == 1 { ours = 1 }
        ours { if (index($0, end) == 1) { ours = 0; after = 1 }; next }
        # Lines added below ours were under [all], and must stay so.
        after && /[^ \t\r]/ { if ($0 !~ /^\[all\]/) print "[all]"; after = 0 }
        index($0, disabled) == 1 { $0 = substr($0, length(disabled) + 1) }
        { print }
        END { exit ours }
    ' "$BOOT/config.txt"
}

# box_config SERVO_PIN UART
box_config() {
    if [[ $1 == None ]]; then
        plain_config
    else
        # The headphone jack uses the same PWM block as the servo, and is off unless asked for.
        # dtparam=audio=off would go to the display's overlay instead, and silence HDMI.
        plain_config | sed "s/^dtparam=audio=on[[:space:]]*\$/$DISABLED_MARK&/"
    fi
    boot_lines "$@"
}

# write_boot_file NAME TEXT
write_boot_file() {
    local file=$BOOT/$1
    [[ $2 != "$(<"$file")" ]] || return 0
    echo "Changes to $file:"
    diff "$file" - <<<"$2" | grep '^[<>]' || true
    [[ -e $file.before-tablebox ]] || run cp "$file" "$file.before-tablebox"
    write "$file" <<<"$2"
    run touch "$REBOOT_FLAG"
}

# A login console on the UART would talk over the dice reader.
remove_serial_console() {
    local consoles
    consoles=$(grep -oE "$SERIAL_CONSOLE" "$BOOT/cmdline.txt" | paste -sd ' ') || return 0
    write "$SAVED_CONSOLE" <<<"$consoles"
    write_boot_file cmdline.txt "$(sed -E "s/$SERIAL_CONSOLE ?//g" "$BOOT/cmdline.txt")"
}

restore_serial_console() {
    [[ -e $SAVED_CONSOLE ]] || return 0
    if ! grep -qE "$SERIAL_CONSOLE" "$BOOT/cmdline.txt"; then
        write_boot_file cmdline.txt "$(<"$SAVED_CONSOLE") $(<"$BOOT/cmdline.txt")"
    fi
    run rm "$SAVED_CONSOLE"
}
