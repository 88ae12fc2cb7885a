from tests.support.rosters import seed_graph
from tests.tools.catalogue import faults, source_messages, translations
from webapp.game.roster import SLOTS
from webapp.rosters.service import SEED_NAMES


def test_every_message_has_one_japanese_translation():
    source, translated = source_messages(), translations()
    assert len(source) > 100
    assert [key for key in source if key not in translated] == []
    assert list(faults(source, translated)) == []


def test_every_shipped_weapon_and_part_has_a_japanese_name():
    for key in SEED_NAMES:
        roster = seed_graph(key).roster
        parts = [part for slot in SLOTS for part in roster.parts[slot].values()]
        assert all(thing.name_ja for thing in (*roster.weapons, *parts))
