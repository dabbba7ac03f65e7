"""The schema's adjustable settings, as the menu and the page list them. Safe from any thread."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from firmware_host.language import tr
from firmware_host.settings.changes.on_box import Adjustable, Change, adjustables, with_value
from firmware_host.settings.schema import Settings
from firmware_host.table.config import Setting, SettingGroup
from firmware_host.table.match.offer import Offer
from firmware_host.table.view import Option

log = logging.getLogger(__name__)

MOST_UNFOLDED = 3  # a game with more settings gets a list of its own


def value_id(typed: Any) -> str:
    if isinstance(typed, list):
        return "+".join(map(value_id, typed))
    return f"{typed:g}" if isinstance(typed, float) else str(typed)


def setting_groups(
    settings: Settings,
    changes: Mapping[str, Change],
    state: Path | None,
    offered: Sequence[Offer],
    players: int,
    *,
    is_locked: bool,
) -> tuple[SettingGroup, ...]:
    def listed(adjustable: Adjustable, say: Callable[[str], str] = tr) -> Setting:
        key, how = adjustable.key, adjustable.how
        typed = changes[key].value if key in changes else adjustable.in_file(settings)
        current, values = value_id(typed), adjustable.values(settings, state)
        shown = next((v.label for v in values if value_id(v.typed) == current), current)
        options = partial(_options, adjustable, settings, state, players, current)
        if key == "family" and is_locked:
            only = Option(current, shown, tr("To leave it, hold the button at power-on"), True)
            options = partial(tuple, [only])
        suffix = how.shelf.suffix if how.shelf else ""
        return Setting(key, say(how.label), current, shown, options, suffix)

    sections: dict[str, list[Adjustable]] = {}
    for adjustable in adjustables(settings).values():
        sections.setdefault(adjustable.section, []).append(adjustable)
    groups: list[SettingGroup] = []
    last: list[SettingGroup] = []
    for offer in offered:
        try:
            rows = tuple(listed(it, offer.rules.tr) for it in sections.get(offer.rules.name, ()))
        except Exception as slip:  # in a guest's list of values, or in its words for them
            log.warning("the settings of %s are left out: %r", offer.rules.name, slip)
            continue
        if rows:
            is_folded = len(rows) > MOST_UNFOLDED or offer.is_among_more
            (last if offer.is_among_more else groups).append(
                SettingGroup(offer.rules.titled(), rows, is_folded)
            )
    for name, own in sections.items():
        if name not in settings.of_game:
            title = tr(getattr(settings.by_section(name), "title", "")) if name else ""
            groups.append(SettingGroup(title, tuple(map(listed, own)), bool(title)))
    return (*groups, *last)


def _options(
    adjustable: Adjustable, settings: Settings, state: Path | None, players: int, current: str
) -> tuple[Option, ...]:
    """Each is tried first, so that only those with which the box would start are offered."""
    options, own = [], adjustable.in_file(settings)
    for value in adjustable.values(settings, state):
        folder = settings.file.path.parent if value.typed == own else state
        try:
            tried = adjustable.value_in(with_value(settings, adjustable, value.typed, folder))
            detail = adjustable.how.detail(tried, players) if adjustable.how.detail else ""
        except Exception:  # a refusal, or a guest's slip
            continue
        id = value_id(value.typed)
        options.append(Option(id, str(value.label), str(detail), ticked=id == current))
    return tuple(options)
