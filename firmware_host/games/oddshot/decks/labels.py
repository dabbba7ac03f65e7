"""What the keys, columns and headings of published lists say about the text under them."""

from functools import lru_cache

from firmware_host.settings.reading.values import fold

CARDS = {
    *("text", "card", "cards", "cardtext", "question", "questions", "prompt", "prompts"),
    *("statement", "statements", "karte", "karten", "frage", "fragen"),
    *("texto", "carta", "cartas", "pregunta", "preguntas"),
}
# Either a remark, as in "categories": ["mild"], or the groups themselves.
GROUPS = {
    *("category", "categories", "level", "levels", "rating", "ratings", "type", "types"),
    *("pack", "packs", "theme", "themes", "topic", "topics", "language", "languages"),
}
NOTES = {
    *("id", "key", "slug", "name", "title", "subtitle", "label", "labels", "tag", "tags"),
    *("description", "desc", "summary", "about", "intro", "introduction", "note", "notes"),
    *("comment", "comments", "keywords", "flags", "meta", "metadata", "info", "schema"),
    *("author", "authors", "contributors", "contributing", "credits", "source", "sources"),
    *("references", "links", "url", "license", "licence", "copyright", "version", "changelog"),
    *("rules", "instructions", "howtoplay", "howitworks", "tips", "usage", "installation"),
    *("contents", "tableofcontents", "settings", "config", "defaults", "options", "answers"),
    *("players", "icon", "emoji", "image", "colour", "lang", "locale", "locales"),
    *("titel", "beschreibung", "regeln", "spielregeln", "anleitung", "inhalt", "quellen"),
    *("nombre", "título", "descripción", "reglas", "cómojugar", "índice", "fuentes"),
}

folded = lru_cache(1000)(fold)  # every entry of a list repeats the same few keys


def names_cards(label: str) -> bool:
    return folded(label) in CARDS


def names_a_note(label: str) -> bool:
    return folded(label) in NOTES
