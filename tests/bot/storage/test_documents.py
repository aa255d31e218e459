from typing import get_args

import pytest
from pydantic import ValidationError

from bot.storage import documents
from rules import Fight, Phase, events
from rules.events.mentions import mentions
from tests.rules.builders import duel, skip
from tests.rules.random_play import random_fights

CALLERS_EVENTS = (
    events.Opened("Ponte"),
    events.HandedOver("Bia"),
    events.Undone(3),
    events.TimedOut(),
    events.Ordered("Ana", "focus"),
)


def test_any_fight_and_any_event_survive_saving_and_loading():
    seen = {type(event) for event in CALLERS_EVENTS}
    for _before, _change, after, happened in random_fights(seed=1, steps=4000, gifted=True):
        assert documents.load_fight(documents.dump_fight(after)) == after
        loaded = documents.load_events(documents.dump_events(happened))
        assert loaded == happened and list(map(mentions, loaded)) == list(map(mentions, happened))
        seen |= {type(event) for event in happened}

    assert documents.load_events(documents.dump_events(CALLERS_EVENTS)) == CALLERS_EVENTS
    assert seen == set(get_args(events.Event))


def test_a_document_that_reuses_the_last_ones_combatants_equals_one_written_afresh():
    cache = documents.ParsedFights()
    for step, (before, _change, after, _events) in enumerate(random_fights(seed=2, steps=1000, gifted=True)):
        if step % 50 == 0:
            cache.load(1, documents.dump_fight(before) + " ")
        assert cache.dump(1, after) == documents.dump_fight(after)

    assert documents.load_fight(cache.dump(1, Fight())) == Fight()


def test_a_document_of_another_format_is_not_guessed_at():
    with pytest.raises(ValidationError):
        documents.load_fight(documents.dump_fight(Fight()).replace('"format":2', '"format":3'))


def test_ended_fights_leave_the_cache_of_open_ones():
    fight = duel()
    ended = fight.but(phase=Phase.ENDED)
    cache = documents.ParsedFights(ended_budget=len(documents.dump_fight(ended)))
    playing = cache.dump(0, fight)
    for channel in (1, 2):
        cache.dump(channel, fight)
        document = cache.dump(channel, ended)

    assert cache.load(2, document) is ended
    assert cache.load(1, document) is not ended
    assert cache.load(1, playing) is not fight
    assert cache.load(0, playing) is fight


def test_the_cache_follows_the_stored_text_and_keeps_to_its_budget():
    fight = duel()
    cache = documents.ParsedFights(budget=2 * len(documents.dump_fight(fight)))
    document = cache.dump(1, fight)
    assert cache.load(1, document) is fight
    assert cache.load(1, documents.dump_fight(skip(fight))) == skip(fight)

    for channel in (1, 2, 3):
        cache.dump(channel, fight)

    assert cache.load(3, document) is fight
    assert cache.load(1, document) is not fight
