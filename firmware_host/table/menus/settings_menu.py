"""Settings, by the button. The lists are made from the schema, and so name no setting."""

from collections.abc import Iterator
from functools import partial

from firmware_host.language import tr
from firmware_host.table.config import Setting, SettingGroup
from firmware_host.table.effects import Adjustment, ChangeSetting, LoadGames, ResetSettings
from firmware_host.table.scene import Action, Choice, LiveMenu, Menu, back
from firmware_host.table.stage import Stage


def open_menu(stage: Stage) -> None:
    stage.request(LoadGames(tuple(stage.config.more_games)))
    stage.open(LiveMenu(partial(_top, stage)))


def _top(stage: Stage) -> Menu:
    entries: list[Choice] = []
    for group in stage.config.settings():
        if group.is_folded:
            unfold = partial(_open_group, stage, group.settings[0].key)
            entries.append(Choice(f"group {group.settings[0].key}", group.title, unfold))
        else:
            entries += _entries(stage, group)
    entries.append(
        Choice(
            "reset",
            tr("Put all back"),
            partial(_confirm_reset, stage),
            tr("As the settings file has them"),
        )
    )
    return Menu(tr("Settings"), [*entries, back(stage.carry_on)])


def _open_group(stage: Stage, first_key: str) -> None:
    leave = _way_back(stage)

    def build() -> Menu:
        group = next((g for g in stage.config.settings() if g.settings[0].key == first_key), None)
        entries = [*_entries(stage, group)] if group else []
        return Menu(group.title if group else tr("Settings"), [*entries, back(leave)])

    stage.open(LiveMenu(build))


def _entries(stage: Stage, group: SettingGroup) -> Iterator[Choice]:
    for setting in group.settings:
        is_among_others = group.title and not group.is_folded
        now = tr("Now: {value}", value=setting.shown)
        detail = f"{group.title}\n{now}" if is_among_others else now
        yield Choice(setting.key, setting.label, partial(_ask_value, stage, setting), detail)


def _ask_value(stage: Stage, setting: Setting) -> None:
    leave, values = _way_back(stage), setting.values()
    entries = [
        Choice(
            v.id,
            v.label,
            partial(_ask_for, stage, ChangeSetting(setting.key, v.id), leave),
            v.detail,
            v.ticked,
        )
        for v in values
    ]
    selected = next((place for place, value in enumerate(values) if value.ticked), 0)
    stage.open(Menu(setting.label, [*entries, back(leave)], selected))


def _confirm_reset(stage: Stage) -> None:
    leave = _way_back(stage)
    reset = partial(_ask_for, stage, ResetSettings(), leave)
    entries = [Choice("keep", tr("Keep them"), leave), Choice("reset", tr("Put all back"), reset)]
    stage.open(Menu(tr("Settings"), entries))


def _ask_for(stage: Stage, adjustment: Adjustment, leave: Action) -> None:
    stage.request(adjustment)
    leave()


def _way_back(stage: Stage) -> Action:
    """To the list that is open now, at the same entry."""
    return partial(stage.open, stage.scene)
