"""The page's own words. Its HTML and scripts hold none, and ask for these by id."""

from functools import lru_cache

from firmware_host.language import tr
from firmware_host.web.desk import too_large


@lru_cache(maxsize=1)
def phrases(language: str) -> dict[str, str]:
    return {
        "language": language,
        # Whose turn
        "turn": tr("Whose turn"),
        "power_on": tr("Let's play"),
        "power_on_help": tr("Choose here, or use the red button."),
        "power_asleep": tr("The box is off"),
        "power_asleep_help": "",
        "power_none": tr("No power"),
        "power_none_help": tr("Every move is saved. Plug the box back in to carry on."),
        "not_saving": tr("not saving"),
        "no_reader": tr("no reader"),
        # The box
        "box": tr("The box"),
        "screen": tr("The box's screen"),
        "coin": tr("Coin"),
        "led_off": tr("Coin LED: off"),
        "led_on": tr("Coin LED: steady"),
        "led_blink": tr("Coin LED: blinking"),
        "roll": tr("Roll"),
        "tap": tr("Tap"),
        "hold": tr("Hold"),
        "plugs": tr("Pull a plug"),
        "oled_in": tr("Unplug the OLED"),
        "oled_out": tr("Plug in the OLED"),
        "reader_in": tr("Unplug the reader"),
        "reader_out": tr("Plug in the reader"),
        "power_in": tr("Unplug the power"),
        "power_out": tr("Plug in the power"),
        # The game
        "news": tr("What is happening"),
        "history": tr("What happened"),
        "scores": tr("Scores"),
        "player": tr("Player"),
        "tray": tr("Real dice"),
        "clear": tr("Clear"),
        "unknown_die": tr("Not known yet"),
        "no_dice_wanted": tr("The box is not waiting for dice."),
        "dice_dropped": tr("The game has moved on, so those dice were not scored."),
        # Starting one
        "new_game": tr("New game"),
        "who_plays": tr("Who is playing?"),
        "names_example": tr("Ann, Ben, Cy"),
        "names_help": tr("Names in seat order, with commas between."),
        "start": tr("Start {game}"),
        "replace": tr("Start the new game"),
        "carry_on": tr("Carry on with it"),
        "bring_back": tr("Bring back the old game"),
        "back": tr("Back"),
        # Setting up
        "settings": tr("Settings"),
        "reset": tr("Put all back"),
        "reset_question": tr("Put every setting back as the settings file has it?"),
        "done": tr("Done"),
        "players": tr("Players"),
        "players_help": tr("Tick those who are playing, and put them in seat order."),
        "name": tr("Name"),
        "add": tr("Add"),
        "earlier_name": tr("Move {name} up"),
        "remove_name": tr("Remove {name}"),
        "champions": tr("Champions"),
        "no_champions": tr("No game has been won yet."),
        # Boards and decks
        "kept_files": tr("Your own"),
        "new_file": tr("Make a new one"),
        "file_name": tr("What to call it"),
        "upload": tr("Upload a file"),
        "too_large": too_large(),
        "insert_row": tr("Add one after {number}"),
        "remove_row": tr("Remove number {number}"),
        "save": tr("Save and use"),
        "saved": tr("Saved. The next game will use it."),
        "remove": tr("Remove"),
        "remove_question": tr("Remove {name} from the box for good?"),
        "discard": tr("Discard them"),
        "discard_question": tr("Your changes have not been saved."),
        # The connection
        "out_of_reach": tr("The box is out of reach."),
        "trying_again": tr("Trying again…"),
        "join": tr("Join in"),
        "watching": tr("You are watching"),
        "pin": tr("PIN"),
        "pin_help": tr("To play from here, open the box's menu, pick Phone and enter its PIN."),
        # The voice
        "unmute": tr("Sound on"),
        "mute": tr("Mute"),
    }
