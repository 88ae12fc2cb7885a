"""Editors open forms and send them in any order. A plain dict of fields says what must result."""

import random
from collections import Counter
from dataclasses import dataclass

import pytest

from tests.support.admin import Form, ticks

WEAPONS = ["w0", "w1"]
SUBS = ["a0", "a1", "a2"]
LIST = "name,sub,special\n" + "".join(f"W{n},A{n % 3},B{n % 2}\n" for n in range(8))


def fields_of(roster):
    things = {("weapon", weapon.key): weapon for weapon in roster.weapons}
    things |= {(slot, key): p for slot, parts in roster.parts.items() for key, p in parts.items()}
    found = {(*at, name): it for at, thing in things.items() for name, it in vars(thing).items()}
    found["points", "main", "points"] = roster.fixed_points.get("main")
    return found | {("roster", "", name): getattr(roster, name) for name in ("name", "name_ja")}


@dataclass
class Opened:
    form: Form
    typed: dict
    wanted: dict  # the values that the editor means fields to have
    saw: dict
    page: str
    origin: str
    merges: str = ""  # the key of the sub that it takes away


def open_form(admin, rng, model):
    subs = [key for key in SUBS if ("sub", key, "name") in model]
    sub, weapon, serial = rng.choice(subs), rng.choice(WEAPONS), rng.randrange(3)
    sub_name = model["sub", sub, "name"]
    kind = rng.choices(
        ["weapon", "part", "bonus", "points", "settings", "bulk", "merge"], [6, 6, 2, 2, 2, 3, 1]
    )[0]

    def some(page, origin, at, **options):
        """Each option is what is typed, and the value that it stands for."""
        chosen = rng.sample(sorted(options), rng.randint(1, min(2, len(options))))
        typed = {name: options[name][0] for name in chosen}
        wanted = {(*at, name): options[name][1] for name in chosen}
        wanted = {field: value for field, value in wanted.items() if value != model[field]}
        return Opened(admin.form(page, origin), typed, wanted, dict(model), page, origin)

    def same(value):
        return value, value

    if kind == "weapon":
        name, special = same(f"{weapon} {serial}"), (f"B{serial % 2}", f"b{serial % 2}")
        options = {"name": name, "sub": (sub_name, sub), "special": special}
        return some(f"/weapons/{weapon}", "edit", ("weapon", weapon), **options)
    if kind == "bonus" and model["sub", sub, "bonus"]:
        return some("/scores", f"bonus-sub:{sub}", ("sub", sub), bonus=same(serial + 1))
    if kind == "points":
        return some("/scores", "kind-1", ("points", "main"), points=same(serial + 1))
    if kind == "settings":
        options = {"name": same(f"Mine {serial}"), "name_ja": same(f"自作{serial}")}
        return some("/settings", "rename", ("roster", ""), **options)
    if kind == "bulk":
        typed = {"ticked": ticks(admin, *WEAPONS), "field": "sub", "value": sub_name}
        wanted = {("weapon", key, "sub"): sub for key in WEAPONS}
        return Opened(admin.form("", "bulk"), typed, wanted, dict(model), "", "bulk")
    if kind == "merge" and "a2" in subs:
        page = "/parts/sub/a2"
        return Opened(
            admin.form(page, "merge"), {"into": "a0"}, {}, dict(model), page, "merge", "a2"
        )
    options = {
        "name": same(f"{sub} {serial}"),
        "bonus": same(serial),
        "colour": same(f"#00000{serial}"),
    }
    return some(f"/parts/sub/{sub}", "part", ("sub", sub), **options)


def outcome(opened, model):
    """The status that the post deserves, and the fields after it."""
    if opened.merges:
        return merge_outcome(opened, model)
    if any(field not in model for field in opened.wanted) or (
        "a2" in opened.page + opened.origin and ("sub", "a2", "name") not in model
    ):
        return 400, model
    for field, value in opened.wanted.items():
        if field[2] == "sub" and ("sub", value, "name") not in model:
            return 409, model
        if model[field] not in (opened.saw[field], value):
            return 409, model
    return 303, model | opened.wanted


def merge_outcome(opened, model):
    def its(fields):
        return {
            f: it
            for f, it in fields.items()
            if f[:2] == ("sub", "a2") or (f[2], it) == ("sub", "a2")
        }

    if not its(model):
        return 400, model
    if its(model) != its(opened.saw):
        return 409, model
    bonuses = {model["sub", key, "bonus"] for key in ("a0", "a2")} - {0}
    if len(bonuses) > 1:
        return 400, model
    after = {
        f: "a0" if f in its(model) else it for f, it in model.items() if f[:2] != ("sub", "a2")
    }
    return 303, after | {("sub", "a0", "bonus"): sum(bonuses)}


@pytest.mark.parametrize("seed", range(2))
def test_a_save_changes_what_its_editor_changed_or_conflicts_on_that_field(admin, workspace, seed):
    admin.roster = "mine"
    admin.form("/admin", "create").send(name="Mine")
    admin.import_text(LIST)
    rng, model, waiting, met = (
        random.Random(seed),
        fields_of(workspace("mine").roster),
        [],
        Counter(),
    )
    for step in range(60):
        while len(waiting) < 4:
            waiting.append(open_form(admin, rng, model))
        if step % 20 == 10:
            admin.publish()
        opened = waiting.pop(rng.randrange(len(waiting)))
        status, after = outcome(opened, model)
        met[status, opened.saw != model] += 1
        answer, model = opened.form.send(**opened.typed), after
        assert answer.status_code == status, (step, opened.page, opened.typed)
        assert fields_of(workspace("mine").roster) == model, (step, opened.page, opened.typed)
        if status == 409 and "Theirs:" in answer.text:
            # Sent again as it came back, it means the same edits and no others.
            wanted = {field: it for field, it in opened.wanted.items() if it != model[field]}
            if "a2" not in wanted.values():
                again = admin.form(answer, opened.origin)
                waiting.append(Opened(again, {}, wanted, dict(model), opened.page, opened.origin))
    assert met[303, True] > 20 and met[409, True] > 2
