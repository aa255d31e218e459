"""Whatever happens in a fight can be told, within Discord's limits, without giving away an enemy's HP."""

import json
import random
import re
from dataclasses import fields, replace
from pathlib import Path
from typing import get_args

import pytest

from bot.cogs.combat.views import export, gm_screen, live, log
from bot.cogs.combat.views.narration import narrate
from bot.i18n import Language, speaking
from bot.models.compendium import Compendium
from bot.models.preferences import Preferences
from bot.models.records import Campaign, Masters, Step, StoredFight
from bot.models.secrecy import Viewer
from bot.ui import refusals, words
from rules import (
    AddCondition,
    Attack,
    Condition,
    Damage,
    Edit,
    Effect,
    End,
    Enlist,
    Fight,
    Heal,
    Join,
    LayMap,
    NextTurn,
    RandomDice,
    Reason,
    Refused,
    Reward,
    Trait,
    Volley,
    apply,
)  # fmt: skip
from rules.events import Attacked, Event, HandedOver, Opened, Undone
from tests.rules.builders import FIRST, FOE, HERO, duel, foe, hero, play, skip
from tests.rules.builders import step as outcome
from tests.rules.random_play import gifted_change, random_fights

CAMPAIGN = Campaign(1, 1, "Sertão", True, Preferences(), Masters())


def stored(fight):
    return StoredFight(1, CAMPAIGN, 1, 1, 10, 1, 0, None, "", False, "", fight)


def panel(fight):
    """The live message that lists every combatant."""
    return live.board_alone(stored(fight), whole=True)


def written_by(writer, steps):
    return writer.opening() + writer.steps(steps[:3]) + writer.steps(steps[3:]) + writer.closing()


def assert_fits(reply, most_rows=3):
    ids = [item.custom_id for row in reply.rows for item in row]
    assert len(reply.text) <= 2000 and 0 < len(reply.embed.description) <= 4096 and len(reply.embed) <= 6000
    assert (
        len(reply.rows) <= most_rows and len(set(ids)) == len(ids) and all(len(each) <= 100 for each in ids)
    )


def crowd(name, characters=40):
    """100 combatants with long names, each with a long condition."""
    fight = play(Fight(title="*" * 50), Enlist(foe(name, hp=999), 100 - characters))
    for player in range(characters):
        fight = play(fight, Join(hero(name, hp=999), 10**18 + player), *FIRST)
    everyone = tuple(c.id for c in fight.combatants)
    return play(fight, AddCondition(everyone, Condition("_" * 50, 99, Effect.ADVANTAGE)))


@pytest.mark.parametrize("language", Language)
async def test_random_play_is_always_told_within_the_limits(language):
    steps = []
    with speaking(language):
        for before, change, after, events in random_fights(seed=4, steps=1200, gifted=True):
            assert_fits(live.after_step(before, stored(after), change, events))
            assert_fits(panel(after))
            steps.append(Step(len(steps) + 1, 0, events, undone=len(steps) % 7 == 0))
            assert_fits(log.log_page(stored(after), steps[-10:], 1, 0, 1))
        assert len(json.loads(written_by(export.JsonWriter(after), steps))["log"]) == len(steps) >= 1200
        assert len(re.findall(rb"\n`\d", written_by(log.MarkdownWriter(after), steps))) == len(steps)


@pytest.mark.parametrize("language", Language)
def test_every_refusal_that_random_play_meets_has_a_sentence(language):
    rng, met = random.Random(5), set()
    with speaking(language):
        for _before, _change, fight, _events in random_fights(seed=5, steps=2500, gifted=True):
            try:
                apply(fight, gifted_change(rng, fight), RandomDice(1))
            except Refused as refused:
                assert "{" not in refusals.explain(refused)
                met.add(refused.reason)

    assert len(met) > 25
    assert set(refusals.SENTENCES) == set(Reason)


@pytest.mark.parametrize("name", ["Goblin", "*" * 50, "🐉" * 50])
async def test_a_hundred_combatants_fit_every_message(name):
    waiting = crowd(name)
    started, events = outcome(waiting, NextTurn())
    enemies_up = skip(started, 40)
    struck, volley = apply(enemies_up, Volley(times=2), RandomDice(1))
    ended, end = outcome(struck, End())

    for fight in (waiting, struck, play(struck, LayMap(26, 26)), ended):
        assert_fits(panel(fight))
    assert_fits(gm_screen.screen(stored(struck), 0, Compendium(), Viewer(is_admin=True)), most_rows=5)
    assert_fits(live.after_step(waiting, stored(started), NextTurn(), events))
    assert_fits(live.after_step(struck, stored(ended), End(), end))
    assert_fits(log.log_page(stored(struck), [Step(n, 0, volley, False) for n in range(10)], 1, 0, 1))
    told = live.after_step(enemies_up, stored(struck), Volley(), volley)
    assert_fits(told)
    assert sum(isinstance(event, Attacked) for event in volley) == 120
    assert all(name in told.embed.description for name in ("Rodada 2", "999"))


async def test_nothing_public_differs_between_an_enemy_of_700_hp_and_one_of_900():
    def everything_public(hp):
        fight, texts = duel(enemy=foe(hp=hp)), []
        for change, dice in (
            (Attack(HERO, FOE), (6, 6, 1)), (Reward(1), ()), (Heal((FOE,), 50), ()),
            (Edit(FOE, max_hp=hp + 1), ()), (Damage((FOE,), 999), ()), (End(), ()),
        ):  # fmt: skip
            after, events = outcome(fight, change, *dice)
            texts += [live.after_step(fight, stored(after), change, events), panel(after)]
            fight = after
        return [reply.embed.description for reply in texts]

    assert everything_public(700) == everything_public(900)


def test_an_attack_shows_every_number_and_where_it_came_from():
    attacker = hero(bonus=1, traits=(Trait("Forte", bonus=2),))
    armoured = foe(resistance=1, traits=(Trait("Casco", resistance=1, always_dodges=True),))
    fight = duel(attacker, armoured).updated(HERO, focused=True)

    _, events = outcome(fight, Attack(HERO, FOE, extra=1, description="*zás*"), 4, 2, 6, 3)

    assert narrate(events)[0].split("\n") == [
        "⚔️ **Ana** ataca **Alvo** · Espada longa",
        "💬 \\*zás\\*",
        "🎲 **4**✓ · 2 · **6**✓ → 2 sucessos",
        "🛡️ 🎲 3 → **Alvo** não desvia (Casco): **4 de dano** (ferido)",
        "-# 2 × 1 + 1 (ficha) + 1 (Mestre) + 2 (Forte) − 1 (resistência) − 1 (Casco)"
        " · 3d6 (Especialista), sucesso com 4+ (Foco) · alcance 2 m",
    ]


def test_damage_that_stops_at_a_floor_is_not_written_as_an_equation():
    fight = duel(enemy=replace(foe(), resistance=3), minimum_damage=True)

    assert (
        "1 × 1 − 3 (resistência) → 1 (dano mínimo)"
        in narrate(outcome(fight, Attack(HERO, FOE), 6, 1, 1)[1])[0]
    )


@pytest.mark.parametrize(
    ("hp", "most", "bar"), [(2, 2, "██████"), (998, 999, "█████░"), (1, 999, "█░░░░░"), (0, 3, "░░░░░░")]
)
def test_a_bar_is_full_only_when_unhurt_and_empty_only_when_down(hp, most, bar):
    assert words.bar(hp, most) == f"`{bar}`"


async def test_a_horde_is_listed_in_runs_so_that_the_wounded_stand_out():
    fight = play(play(Fight(), Enlist(foe("Goblin"), 60)), Damage((3,), 1))

    lines = panel(fight).embed.description.split("\n")

    assert lines.index("• **Goblin 3** · ferido") + 1 == lines.index("• **Goblin 4-60** · ilesos")


def test_the_export_keeps_every_released_key_of_every_event_and_no_id():
    happened = [Opened("Ponte"), HandedOver("Bia", player=1), Undone(1)]
    happened += [event for *_, events in random_fights(seed=1, steps=2500) for event in events]

    written = json.loads(written_by(export.JsonWriter(Fight()), [Step(1, 0, tuple(happened), False)]))["log"][
        0
    ]["events"]

    released_keys = json.loads(Path(__file__).with_name("released_event_keys.json").read_text("utf-8"))
    for event, keys in zip(happened, written, strict=True):
        name = "Tested" if keys["kind"] == "tested" else type(event).__name__
        ids = {"who_id", "target_id", "ids"}
        never_exported = {"moved": "reach", "edited": "player", "power_used": "description"}.get(event.kind)
        released = set(released_keys.get(name, "kind").split())
        assert released - ids - {never_exported} <= keys.keys()
        assert keys.keys().isdisjoint(ids)


@pytest.mark.parametrize("event", get_args(Event), ids=lambda event: event.__name__)
def test_each_field_of_an_event_is_exported_or_withheld_on_purpose(event):
    own = {field.name for field in fields(event)} - {"kind", "who", "target", "who_id", "target_id", "ids"}
    exported = set(export.EVENT_KEYS.get(event.kind, "").split())

    assert own - exported == set(export.WITHHELD_KEYS.get(event.kind, "").split())
