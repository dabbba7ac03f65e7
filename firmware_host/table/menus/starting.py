"""Starting a game, and what a person is asked on the way. The button and the page both come here.

Each answer goes back to `start` with a little more settled, so nothing rests on stale facts.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.language import listed, tr, trn
from firmware_host.table.effects import ChangeSetting, KeepPlayers, Then
from firmware_host.table.inputs import NewGame
from firmware_host.table.match.match import Match
from firmware_host.table.match.offer import FirstQuestion, Offer, SettingAnswer
from firmware_host.table.match.referee import Referee
from firmware_host.table.scene import Choice, LiveMenu, Menu, Pages, back
from firmware_host.table.stage import Stage
from firmware_host.table.view import Page

MOST_NAMES_LISTED = 3


def start(stage: Stage, referee: Referee, game: NewGame) -> None:
    if not game.by_a_person:
        offer = stage.config.offer(game.name)
        referee.start(offer, stage.config.seated(offer.rules, game.players))
    elif (found := stage.config.find(game.name)) is None:  # it has just been hidden
        stage.carry_on()
    elif question := open_question(referee, found):
        stage.open(_first_question(stage, game, question))
    elif game.players is None:
        stage.open(LiveMenu(partial(_how_many, stage, referee, game)))
    elif (at_stake := referee.at_stake(found.rules)) and at_stake.id != game.puts_down:
        stage.open(_put_down_question(stage, referee, game, at_stake))
    else:
        _sit_down(stage, referee, found, game.players)


def players(number: int) -> str:
    return trn("{n} player", "{n} players", number)


def who(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMES_LISTED:
        return players(len(names))
    return listed(names) if names else ""


def resuming(referee: Referee, match: Match, label: str) -> Choice:
    about = f"{match.game.title}: {who(match.game.seats.names)}"
    return Choice("resume", label, partial(referee.resume, match), about)


def open_question(referee: Referee, offer: Offer) -> FirstQuestion | None:
    earlier = (m.game for m in referee.matches.values() if m.game.name == offer.rules.name)
    question = offer.question
    return None if question is None or any(map(question.is_settled_by, earlier)) else question


def _first_question(stage: Stage, game: NewGame, question: FirstQuestion) -> Menu:
    def give(answer: SettingAnswer) -> None:
        stage.request(ChangeSetting(answer.key, answer.value))
        stage.request(Then(game))

    entries = [Choice(a.id, tr(a.label), partial(give, a), tr(a.detail)) for a in question.answers]
    return Menu(tr(question.title), [*entries, back(stage.carry_on)])


def _how_many(stage: Stage, referee: Referee, game: NewGame) -> Menu:
    title, leave = tr("How many play?"), back(stage.carry_on)
    if (offer := stage.config.find(game.name)) is None:  # a page has turned family mode on
        return Menu(title, [leave])
    rules, known = offer.rules, stage.expected or stage.config.names
    entries = [
        Choice(
            f"players {number}",
            players(number),
            partial(start, stage, referee, replace(game, players=number)),
            ", ".join(known[:number]),
        )
        for number in range(rules.min_players, rules.max_players + 1)
    ]
    if (left := referee.matches.get(rules.kind)) and left.is_under_way:
        return Menu(title, [resuming(referee, left, tr("Carry on")), *entries, leave])
    selected = max(min(len(known), rules.max_players) - rules.min_players, 0)
    return Menu(title, [*entries, leave], selected)


def _put_down_question(stage: Stage, referee: Referee, game: NewGame, match: Match) -> Menu:
    agree = partial(start, stage, referee, replace(game, puts_down=match.id))
    entries = [
        resuming(referee, match, tr("Carry on with it")),
        Choice("new_game", tr("Start the new game"), agree, tr("The old one is kept")),
        back(stage.carry_on),
    ]
    return Menu(tr("A game is not finished"), entries)


def _sit_down(stage: Stage, referee: Referee, offer: Offer, asked: tuple[str, ...] | int) -> None:
    """Names that were typed on a page become those who are playing."""
    typed, stage.expected = stage.expected if isinstance(asked, int) else asked, ()
    try:
        if (roster := stage.config.roster.seating(typed)).playing:
            stage.config = replace(stage.config, roster=roster.following(stage.config.roster))
            stage.request(KeepPlayers(roster))
        referee.start(offer, stage.config.seated(offer.rules, asked))
    except BadInput as refusal:  # too many names, or a mistake in a board or deck
        stage.open(Pages([Page(offer.rules.title, str(refusal))], stage.carry_on, tr("back")))
