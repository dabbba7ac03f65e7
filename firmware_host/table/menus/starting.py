"""Starting a game, and what a person is asked on the way. The button and the page both come here.

Each answer goes back to `start` with a little more settled, so nothing rests on stale facts.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.language import listed, tr, trn
from firmware_host.rules.seats import fill_names
from firmware_host.table.effects import ChangeSetting, KeepPlayers, LoadGames, Then
from firmware_host.table.inputs import NewGame
from firmware_host.table.match.match import Match
from firmware_host.table.match.offer import FirstQuestion, Offer, SettingAnswer
from firmware_host.table.match.referee import Referee
from firmware_host.table.scene import Choice, LiveMenu, Menu, Pages, back
from firmware_host.table.stage import Stage
from firmware_host.table.view import Page

MOST_NAMES_LISTED = 3


def start(stage: Stage, referee: Referee, game: NewGame) -> None:
    found = stage.config.find(game.name)
    if found is None and game.name in stage.config.more_games:
        stage.request(LoadGames((game.name,)))
        stage.request(Then(game))
    elif not game.by_a_person:
        offer = stage.config.offer(game.name)
        referee.start(offer, stage.config.people(offer.rules, game.players, game.boxes), game.boxes)
    elif found is None:  # it has just been hidden
        stage.carry_on()
    elif question := open_question(referee, found):
        say = found.rules.tr
        answers = [
            replace(it, label=say(it.label), detail=say(it.detail)) for it in question.answers
        ]
        stage.open(_settings_question(stage, game, say(question.title), answers))
    elif game.players is None:
        stage.open(LiveMenu(partial(_how_many, stage, referee, game)))
    elif (at_stake := referee.at_stake(found.rules)) and at_stake.id != game.puts_down:
        stage.open(_put_down_question(stage, referee, game, at_stake))
    else:
        _sit_down(stage, referee, found, game.players, game.boxes)


def players(number: int) -> str:
    return trn("{n} player", "{n} players", number)


def who(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMES_LISTED:
        return players(len(names))
    return listed(names) if names else ""


def resuming(referee: Referee, match: Match, label: str) -> Choice:
    about = f"{match.game.titled()}: {who(match.game.seats.names)}"
    return Choice("resume", label, partial(referee.resume, match), about)


def open_question(referee: Referee, offer: Offer) -> FirstQuestion | None:
    earlier = (m.game for m in referee.matches.values() if m.game.name == offer.rules.name)
    question = offer.question
    return None if question is None or any(map(question.is_settled_by, earlier)) else question


def _settings_question(
    stage: Stage, game: NewGame, title: str, answers: Sequence[SettingAnswer]
) -> Menu:
    def give(answer: SettingAnswer) -> None:
        stage.request(ChangeSetting(answer.key, answer.value))
        stage.request(Then(game))

    entries = [Choice(it.id, it.label, partial(give, it), it.detail) for it in answers]
    return Menu(title, [*entries, back(stage.carry_on)])


def _how_many(stage: Stage, referee: Referee, game: NewGame) -> Menu:
    title, leave = tr("How many play?"), back(stage.carry_on)
    if (offer := stage.config.find(game.name)) is None:  # a page has turned family mode on
        return Menu(title, [leave])
    rules, known = offer.rules, stage.config.names
    numbers = range(max(rules.min_players - game.boxes, 1), rules.max_players - game.boxes + 1)
    entries = [
        Choice(
            f"players {number}",
            players(number),
            partial(start, stage, referee, replace(game, players=number)),
            ", ".join(
                offer.seated(fill_names((), number, known), game.boxes)
                if game.boxes
                else known[:number]
            ),
        )
        for number in numbers
    ]
    usual = entries[max(min(len(known), numbers[-1]) - numbers[0], 0)] if entries else leave
    if offer.has_player and not game.boxes and rules.max_players > 1:
        ask = partial(_ask_strength, stage, replace(game, boxes=1))
        entries.insert(1, Choice("box", tr("With the box"), ask, tr("It takes a seat too")))
    if (left := referee.matches.get(rules.kind)) and left.is_under_way and not game.boxes:
        entries.insert(0, usual := resuming(referee, left, tr("Carry on")))
    entries.append(leave)
    return Menu(title, entries, entries.index(usual))


def _ask_strength(stage: Stage, game: NewGame) -> None:
    strengths = (
        SettingAnswer("easy", tr("Easy"), tr("A child can beat it"), "box_strength", "easy"),
        SettingAnswer("best", tr("Best"), tr("It makes no mistakes"), "box_strength", "best"),
    )
    menu = _settings_question(stage, game, tr("How well does it play?"), strengths)
    menu.selected = int(stage.config.box_plays_best)
    stage.open(menu)


def _put_down_question(stage: Stage, referee: Referee, game: NewGame, match: Match) -> Menu:
    agree = partial(start, stage, referee, replace(game, puts_down=match.id))
    entries = [
        resuming(referee, match, tr("Carry on with it")),
        Choice("new_game", tr("Start the new game"), agree, tr("The old one is kept")),
        back(stage.carry_on),
    ]
    return Menu(tr("A game is not finished"), entries)


def _sit_down(
    stage: Stage, referee: Referee, offer: Offer, asked: tuple[str, ...] | int, boxes: int
) -> None:
    """People who are asked for by name become those who are playing."""
    named = () if isinstance(asked, int) else asked
    try:
        if (roster := stage.config.roster.seating(named)).playing:
            stage.config = replace(stage.config, roster=roster.following(stage.config.roster))
            stage.request(KeepPlayers(roster))
        referee.start(offer, stage.config.people(offer.rules, asked, boxes), boxes)
    except BadInput as refusal:  # too many names, or a mistake in a board or deck
        stage.open(Pages([Page(offer.rules.titled(), str(refusal))], stage.carry_on, tr("back")))
