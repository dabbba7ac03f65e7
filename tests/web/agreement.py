"""Whether a page shows what the box has. That is read from its status, not from what it sends."""

from tests.web.wire import until

SHOWN = """() => {
    const all = selector => [...document.querySelectorAll(selector)];
    return {
        scene: Number(roll.dataset.scene),
        language: document.documentElement.lang,
        pending: all("[aria-busy], body.lost").length,
        screen: words.textContent,
        up: all("#scores .up .badge").map(it => it.textContent - 1),
        scores: all("#scores tbody tr").map(row => [row.querySelector("bdi").textContent,
            Number(row.querySelector("td:not(.round)")?.textContent)]),
        people: all("#setup .tick").map(it => [it.textContent, it.ariaPressed == "true"]),
        choices: all("button[data-id]").map(it => it.dataset.id),
        settings: Object.fromEntries(all("[open] #groups select").map(it => [it.id, it.value])),
    };
}"""


def _in_the_box(rig):
    status, snapshot, game = rig.status, rig.box.snapshot, rig.game
    names = [player["name"] for player in status["players"]]
    up = status["winners"] if status["turn"] is None else [status["turn"]]
    return {
        "scene": snapshot.view.scene,
        "language": snapshot.settings.language,
        "pending": 0,
        "up": [names.index(name) for name in up],
        "scores": [
            [name, next(iter(game.scoreline(at).values()))] for at, name in enumerate(names)
        ],
        "people": [[it.name, it.is_playing] for it in snapshot.config.roster.people],
    } | ({} if snapshot.clock else {"screen": "\n".join(status["screen"])})


def differences(visitor):
    shown = visitor.page.evaluate(SHOWN)
    with visitor.box.in_hand() as rig:
        found = {key: (shown[key], it) for key, it in _in_the_box(rig).items() if shown[key] != it}
        offered = set(rig.status["choice_ids"])
        if rig.status["awaiting"] == "pick":
            offered |= {row.id for row in rig.game.score_card(rig.game.prompt().seat)}
            offered |= {f"die {number}" for number in range(1, 7)}
        if stale := set(shown["choices"]) - offered:
            found["choices"] = stale
        if shown["settings"]:
            settings = (it for group in rig.config.settings() for it in group.settings)
            if shown["settings"] != (own := {f"setting {it.key}": it.current for it in settings}):
                found["settings"] = shown["settings"], own
    return found


def wait_to_agree(visitor):
    try:
        until(lambda: not differences(visitor))
    except AssertionError:
        raise AssertionError(f"the page, then the box: {differences(visitor)}") from None
