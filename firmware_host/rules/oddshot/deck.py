"""A deck that repeats no card until it is used up."""

from msgspec import Struct

Cards = tuple[str, ...]


class Deck(Struct, frozen=True):
    cards: Cards
    dealt: tuple[int, ...] = ()

    @property
    def top(self) -> str:
        return self.cards[self.dealt[-1]]

    @property
    def is_used_up(self) -> bool:
        return len(self.dealt) == len(self.cards)

    def undealt(self) -> tuple[int, ...]:
        # A fresh shuffle must not open with the card that has just been read.
        barred = set(self.dealt[-1:] if self.is_used_up else self.dealt)
        return tuple(card for card in range(len(self.cards)) if card not in barred) or (0,)

    def deal(self, card: int) -> "Deck":
        return Deck(self.cards, (card,) if self.is_used_up else (*self.dealt, card))

    def following(self, earlier: "Deck") -> "Deck":
        """This deck less the cards dealt from an earlier one, which may since have been edited."""
        place = {text: card for card, text in enumerate(self.cards)}
        seen = (earlier.cards[card] for card in earlier.dealt)
        return Deck(self.cards, tuple(place[text] for text in seen if text in place))
