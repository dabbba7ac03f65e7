"""A deck in JSON, or in JSON Lines."""

import json
import re
from collections.abc import Iterator

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks.outline import outline_entries
from firmware_host.games.oddshot.decks.source import Candidate, Source

NOTE = r"(?m)^[ \t]*(?://|#).*"
NEXT_DOCUMENT = re.compile(r"\S")


def json_entries(text: str, source: Source) -> Iterator[Candidate]:
    text, decoder = re.sub(NOTE, "", text), json.JSONDecoder()
    documents, end = [], 0
    try:
        while start := NEXT_DOCUMENT.search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{source.name} line {error.lineno} is not valid JSON. "
            "Look for a spare or missing comma or quote."
        ) from None
    except (RecursionError, ValueError):
        raise BadInput(
            f"{source.name} is nested too deeply, or has an endless number. "
            'Write the cards as one list, like ["A card", "Another"].'
        ) from None
    return outline_entries(documents[0] if len(documents) == 1 else documents, source)
