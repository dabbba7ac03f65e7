"""The screens of OddShot's side games: the coin, the spin, the cards, picks and the chug."""

from functools import partial
from pathlib import Path

from firmware_host.language import tr, trn
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Square
from firmware_host.rules.oddshot.events import (
    ClockStopped,
    CoinFell,
    Landed,
    PointerStopped,
)
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.rules.prompts import Card, Coin, Pick, Spin, Timer
from firmware_host.screen import facts, icons
from firmware_host.screen.canvas import STAGE, Canvas, first_fitting
from firmware_host.screen.lists import draw_pick
from firmware_host.screen.pages import CAPTION
from firmware_host.screen.props import BELOW, draw_clock, draw_luck
from firmware_host.table.view import Play

icon = partial(icons.icon, sheet=Path(__file__).with_name("icons.txt"))


def square_title(game: Party) -> facts.Title:
    """The square that is being played out."""
    landed = game.latest(Landed) or Landed(game.square)
    is_dry = game.square == "drink" and game.options.forfeit == "points"
    picture = None if landed.is_dare else icon("penalty" if is_dry else game.square)
    return facts.Title(landed.told(game), picture)


def to_go(game: Party, seat: int) -> str:
    return (
        trn("{n} square to go", "{n} squares to go", game.to_go(seat))
        if isinstance(game, OddShot)
        else ""
    )


def draw_prompt(canvas: Canvas, play: Play, game: Party) -> bool:
    """Draw the side game that is waiting for the button, if there is one."""
    name, forfeit = game.seats.names[game.seat], game.options.forfeit
    title = square_title(game)
    match game.prompt():
        case Coin() | Spin() as prompt:
            task = tr("{name} flips") if isinstance(prompt, Coin) else tr("{name} spins")
            slides = facts.fact_slides([task.format(name=name)], title=title)
            rule = wording.effect(Square(game.square), forfeit)
            slides += facts.fact_slides([rule], cue=facts.next_up(game, game.seat))
        case Card(text=text):
            asks = tr("{name}: this or your own", name=name), tr("{name} reads", name=name)
            reader = first_fitting(STAGE.width, *asks, name)
            slides = facts.card_slides(text, reader, wording.card_task(game.square, forfeit))
        case Pick(among=among) as pick if play.choices:
            about = [to_go(game, seat) for seat in among[play.choices.selected :]]
            draw_pick(canvas, game, pick, play.choices, *about[:1])
            return True
        case Timer(may_stop=may_stop):
            dare = tr("Others: press at 5.00!") if may_stop else tr("The last time")
            if play.clock:
                facts.draw_title(canvas, title)
                draw_clock(canvas, play.clock)
                dare = tr("Pressed. Wait for it…") if play.clock.pressed else dare
                canvas.line(dare, CAPTION, "centre")
                return True
            task = _chug_task(forfeit, is_first=may_stop).format(name=name)
            slides = facts.fact_slides([task], cue=dare, title=title)
        case _:
            return False
    facts.take_turns(canvas, slides)
    return True


def draw_outcome(canvas: Canvas, play: Play, game: Party) -> bool:
    """Draw the coin, the pointer or the clock coming to rest, if one is."""
    event = game.news[0] if game.news else None
    if not isinstance(event, CoinFell | PointerStopped | ClockStopped):
        return False
    if not canvas.until(play.age, play.lands + event.dwell()):
        return False
    facts.draw_title(canvas, square_title(game))
    if isinstance(event, ClockStopped):
        canvas.paragraph(event.told(game), BELOW.inset(2, 2), rows=2)
        canvas.invert(BELOW)
    else:
        draw_luck(canvas, play)
    return True


def _chug_task(forfeit: wording.Forfeit, *, is_first: bool) -> str:
    if forfeit == "sips":
        return tr("{name} drinks for 5 s") if is_first else tr("{name} drinks again")
    return tr("{name} freezes for 5 s") if is_first else tr("{name} freezes again")
