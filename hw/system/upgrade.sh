# shellcheck shell=bash
# Trying a new release on the box's own games, and going back if it dies.

STATE_BEFORE=$STATE.before-upgrade
# The daemon removes this before it saves anything that a person did.
UNUSED_MARK=$STATE/unused-since-upgrade
WATCH_SECONDS=75 # longer than the service's watchdog
state_copied=

# A new version may convert the saved games as it starts, into a form that the old one cannot read.
copy_state() {
    run "$BIN/systemctl" stop tablebox
    run rm -rf "$STATE_BEFORE" "$UNUSED_MARK"
    run cp -a "$STATE/." "$STATE_BEFORE"
    run touch "$UNUSED_MARK"
    state_copied=yes
}

# By renaming, so that a pulled plug cannot leave a mixture of the two.
restore_state() {
    local folder
    folder=$(realpath "$STATE")
    "$BIN/sync" --file-system "$STATE_BEFORE"
    rm -rf "$folder.failed"
    mv -T "$folder" "$folder.failed" && mv -T "$STATE_BEFORE" "$folder" && rm -r "$folder.failed"
}

restarts() { "$BIN/systemctl" show tablebox --value --property=NRestarts; }

stays_up() {
    local before second
    before=$(restarts)
    for ((second = 0; second < WATCH_SECONDS; second += 3)); do
        "$BIN/sleep" 3
        [[ $(restarts) == "$before" ]] || return 1
    done
}

# can_read_the_games RELEASE
can_read_the_games() {
    "$BIN/setpriv" --reuid tablebox --regid tablebox --init-groups \
        "$1/bin/tablebox" history --config "$ETC/box.toml" --state "$STATE" &>/dev/null
}

# go_back_to RELEASE, unless that would lose a move.
go_back_to() {
    local outcome="The box keeps the version it had."
    "$BIN/systemctl" stop tablebox
    if [[ -z $state_copied ]]; then
        switch_to "$1"
    elif [[ -e $UNUSED_MARK ]]; then
        restore_state
        switch_to "$1"
    elif can_read_the_games "$1"; then
        switch_to "$1"
        outcome+=" It also keeps what was played meanwhile."
        rm -rf "$STATE_BEFORE"
    else
        outcome="The new version stays: someone has played, and the old one cannot read that."
        rm -rf "$STATE_BEFORE"
    fi
    "$BIN/systemctl" restart tablebox
    echo "$outcome" >&2
}
