"""Ordinary slips in a game's file, each as an edit to the released pig.py."""

IMPORT = "from typing import Annotated"
OVER = "return Over(self.leaders())"
ROLL = "return Roll(self.seat, 1)"
CHOOSE = 'return Choose(self.seat, {"roll": "Roll", "bank": "Bank"}, f"{self.at_stake} at stake")'
BANK = "return banked.skip_turn()"
STANDING = 'return {"score": self.scores[seat]}'
SKIP = "return replace(self, seat=self.seats.after(self.seat), at_stake=0, choosing=False)"
START = "return cls(seats=seats, goal=options.goal, scores=(0,) * len(seats))"
HOW = "    def how_to_play(self):"
END = '{self.goal} wins.",\n        )'


def method(text):
    return HOW, f"    {text}\n\n{HOW}"


def field(name):
    return "    seat: int = 0", f'    seat: int = 0\n    {name}: str = ""'


def function(text):
    return END, f"{END}\n\n\n{text}"


def once_scored(old, slip):
    return old, f"if any(self.scores): {slip}\n        {old}"


def described(part):
    return function(f"from firmware_host.games.door import *\n{part}")


def with_part(field, base, code):
    return described(
        f"from firmware_host.games.door.{field} import *\nclass Own({base}):\n    {code}  #!\n"
        f"GAME = Description(Pig, {field}=Own)"
    )


RECORD = "def records(self): from firmware_host.rules import Record; return "
# Each is an edit, what the fault says, and the text on the line that it names, unless #! marks it.
SLIPS = {
    "syntax": (("def prompt(self):", "def prompt(self)  #!"), "SyntaxError"),
    "indent": (("    def skip_turn(self):", "   def skip_turn(self):  #!"), "IndentationError"),
    "import": ((IMPORT, "import nothing_such  #!"), "No module named"),
    "exit at load": ((IMPORT, "raise SystemExit(3)  #!"), "SystemExit"),
    "loop at load": ((IMPORT, "while True: pass  #!"), "did not finish"),
    "sleep at load": ((IMPORT, "import time; time.sleep(999)  #!"), "did not finish"),
    "input at load": ((IMPORT, "input('Who?')  #!"), "no keyboard"),
    "name taken": (('name = "pig"', 'name = "pig"; kind = "spot"'), "spot is taken", "class Pig("),
    "no title": (('title = "Pig"', ""), "needs a title", "class Pig("),
    "a field is called kind": (field("kind"), "the name kind, so call", "class Pig("),
    "a field hides a method": (field("ranking"), "the name ranking, so call", "class Pig("),
    "no skip_turn": (("def skip_turn", "def skip"), "has no skip_turn", "class Pig("),
    "no add_player": (
        ("max_players = 8", "takes_latecomers = True"),
        "no add_player",
        "class Pig(",
    ),
    "seats": (("max_players = 8", 'max_players = "8"'), "from 1 to 12", "class Pig("),
    "no default": ((" = 100\n", "\n"), "needs a default", "class Pig("),
    "options are no JSON": (
        (" = 100\n", " = 100\n    luck: object = len\n"),
        "TypeError",
        "class Pig(",
    ),
    "no game": (("class Pig(Game", "class Pig(Struct"), "one subclass of Game", '"""Pig'),
    "start raises": (
        ("goal=options.goal, scores=(0,) * len(seats))", "goal=options.gaol)  #!"),
        "gaol",
    ),
    "start gives nothing": ((START, "pass"), "next state, not None", "@classmethod"),
    "too many dice": ((ROLL, "return Roll(self.seat, 7)  #!"), "1 to 6 dice, not 7"),
    "half a die": (once_scored(ROLL, "return Roll(self.seat, 3 / 2)  #!"), "must be int"),
    "no such seat": (once_scored(ROLL, "return Roll(self.seat + 9, 1)"), "no seat", "def prompt"),
    "no prompt": (once_scored(ROLL, "return"), "must return a prompt", "def prompt"),
    "the class for a prompt": (
        once_scored(ROLL, "return Roll"),
        "must return a prompt",
        "def prompt",
    ),
    "prompt calls itself": (once_scored(ROLL, "return self.prompt()  #!"), "RecursionError"),
    "a winner's name": ((OVER, 'return Over(("Ann",))  #!'), "seat must be int"),
    "a bare winner": ((OVER, "return Over(0)  #!"), "tuple of seats"),
    "no such winner": ((OVER, "return Over((12,))"), "no seat 12", "def prompt"),
    "numbers for ids": (
        (CHOOSE, 'return Choose(self.seat, {1: "Roll", 2: "Bank"})  #!'),
        "id must be str",
    ),
    "a list of labels": ((CHOOSE, 'return Choose(self.seat, ["Roll"])  #!'), "must be dict"),
    "no labels": ((CHOOSE, "return Choose(self.seat, {})  #!"), "something to choose"),
    "a number for a question": (
        (CHOOSE, 'return Choose(0, {"a": "A"}, self.at_stake)  #!'),
        "must be str",
    ),
    "advance raises": ((BANK, "return 1 / 0  #!"), "ZeroDivisionError"),
    "advance has no case": (
        ('case Chose("bank")', 'case Chose("Bank")'),
        "not None",
        "def advance",
    ),
    "advance exits": ((BANK, "exit()  #!"), "SystemExit"),
    "advance interrupts": ((BANK, "raise KeyboardInterrupt  #!"), "KeyboardInterrupt"),
    "advance reads": ((BANK, "import sys; sys.stdin.readline()  #!"), "no keyboard"),
    "advance loops": ((BANK, "while True: pass  #!"), "did not finish"),
    "advance sleeps": ((BANK, "import time; time.sleep(999)  #!"), "did not finish"),
    "a frozen field is set": ((BANK, "self.seat += 1  #!"), "AttributeError"),
    "a field is misspelt": ((SKIP, "return replace(self, turn=1)  #!"), "turn"),
    "skip_turn gives nothing": ((SKIP, SKIP.removeprefix("return ")), "not None", "def skip_turn"),
    "a number is said": ((BANK, "return self.say(12)  #!"), "must be str"),
    "a name for a seat": ((BANK, 'return self.say("banks", "Ann")  #!'), "TypeError"),
    "a slot is missing": ((BANK, 'return self.say("banks {n}", m=1)  #!'), "KeyError"),
    "standing raises": (once_scored(STANDING, "return self.score  #!"), "AttributeError"),
    "standing is a number": (once_scored(STANDING, "return 3"), "figures by name", "def standing"),
    "a figure is a word": (
        once_scored(STANDING, 'return {"score": "3"}'),
        "be a number",
        "def standing",
    ),
    "a figure is NaN": (
        once_scored(STANDING, 'return {"score": float("nan")}'),
        "a number",
        "def standing",
    ),
    "figures differ": (
        (STANDING, 'return {"score": 1} if self.scores[seat] else {}'),
        "same figures",
        "class Pig(",
    ),
    "one bare paragraph": ((HOW, f'{HOW}  #!\n        return "Roll."'), "tuple of str"),
    "a third of a point": (method(f'{RECORD}(Record("Mean", "Ann", 5 / 3),)  #!'), "whole number"),
    "a seat holds a record": (method(f'{RECORD}(Record("Best", 0, 5),)  #!'), "must be str"),
    "one bare record": (method(f'{RECORD}Record("Best", "Ann", 5)  #!'), "tuple of Record"),
    "draw raises": (function("def draw(canvas, play): canvas.nope()  #!"), "nope"),
    "draw loops": (
        function("def draw(canvas, play):\n    while play.faces: pass  #!"),
        "did not finish",
    ),
    "draw takes too little": (function("def draw(canvas): pass  #!"), "TypeError"),
    "a part is not there": (
        described('GAME = Description(Pig, draw="nothing_such:draw")'),
        "No module",
        "class Pig(",
    ),
    "a kind is a number": (('title = "Pig"', 'title = "Pig"; kind = 5'), "be str", "class Pig("),
    "its own tr": (method("def tr(self, words): return words  #!"), "TypeError"),
    "record titles": (method('record_titles = ["Best"]'), "AttributeError", "class Pig("),
    "is_offered raises": (
        described("GAME = Description(Pig, is_offered=lambda it: it.on)  #!"),
        "AttributeError",
    ),
    "is_offered is no function": (
        described("GAME = Description(Pig, is_offered=True)"),
        "not callable",
        "class Pig(",
    ),
    "a bare first question": (
        described('GAME = Description(Pig, first_question="Ready?")'),
        "must be FirstQuestion",
        "class Pig(",
    ),
    "GAME is the class": (function("GAME = Pig"), "must be Description", "class Pig("),
}
