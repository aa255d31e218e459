"""An even fight of four characters against six enemies."""

from rules import Enlist, Fight, Group, Join, NextTurn, RandomDice, Sheet, Weapon, apply
from rules.engine import Change


def four_against_six() -> Fight:
    """At the start of round 1, the same on every run."""
    sword = Weapon.of("Espada longa", Group.LIGHT)
    party = [
        Sheet(name, hp=6, weapon=sword, mastered=(sword,), proficient=(Group.LIGHT,))
        for name in ("Ana", "Bia", "Caio", "Davi")
    ]
    changes: list[Change] = [*map(Join, party), Enlist(Sheet("Salteador", hp=4, dice=2, weapon=sword), 6)]
    fight, dice = Fight(), RandomDice(seed=1)
    for change in [*changes, NextTurn()]:
        fight, _events = apply(fight, change, dice)
    return fight
