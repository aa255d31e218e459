"""Seeded random play: changes of every kind, legal or not, with and without a map and house rules."""

import random
from dataclasses import replace

from rules import (
    AddCondition,
    Attack,
    Band,
    Condition,
    Damage,
    DamageType,
    Distract,
    Dodge,
    Draw,
    Edit,
    Effect,
    End,
    Ending,
    Enlist,
    Fight,
    Focus,
    Group,
    Heal,
    HouseRules,
    Improvise,
    Join,
    LayMap,
    Mode,
    Move,
    NextTurn,
    Paint,
    Phase,
    Place,
    RandomDice,
    Refused,
    Remove,
    RemoveCondition,
    RemoveMap,
    Reward,
    Sheathe,
    Sheet,
    Side,
    Square,
    TakeCover,
    Terrain,
    Trait,
    UseAbility,
    Volley,
    Weapon,
    apply,
    turns,
)
from rules.grid import rectangle
from rules.sheets import IMPROVISED, UNARMED
from rules.state import Origin
from tests.rules.builders import AXE, BOW, DAGGER, SWORD

WEAPONS = (
    SWORD,
    DAGGER,
    AXE,
    BOW,
    UNARMED,
    IMPROVISED,
    Weapon("Raio mágico", Group.RANGED, range=7.5, damage_type=DamageType.MAGICAL, no_draw=True),
    replace(SWORD, name="Lâmina d’Ávila", bonus=1),
)
TRAITS = (
    Trait("Brutal", bonus=1),
    Trait("Couraça", resistance=1, hp=2),
    Trait("Veloz", actions=1, initiative_advantage=True),
    Trait("Ágil", always_dodges=True),
)
NAMES = ("Ana", "ANA", "João", "Bia", "Goblin", "goblin 2", "Ogro", "*Zé_ @everyone", "Dragão " + "x" * 43)
CONDITIONS = ("Caído", "caido", "Bênção", "Veneno")
TEXTS = ("", "salta a mesa", "**grita** por @everyone")


def random_fights(seed, steps):
    """`(before, change, after, events)` for each of `steps` changes that the rules accept.

    A new fight starts whenever one ends. A few thousand steps reach every event that the engine makes,
    which is all but `Opened`, `HandedOver` and `Undone`.
    """
    rng, dice = random.Random(seed), RandomDice(seed)
    fight = new_fight(rng)
    while steps:
        change = random_change(rng, fight)
        try:
            after, events = apply(fight, change, dice)
        except Refused:
            continue
        yield fight, change, after, events
        steps -= 1
        fight = new_fight(rng) if after.phase is Phase.ENDED else after


def new_fight(rng):
    house_rules = HouseRules(*[rng.random() < 0.3 for _ in range(4)])
    return Fight(title=rng.choice(("", "Emboscada")), rules=house_rules)


def random_change(rng, fight):
    """Any change, leaning towards those that keep a fight going."""
    if rng.random() < 0.6:
        if not fight.standing(Side.PARTY):
            return _join(rng, fight)
        if not fight.standing(Side.ENEMY):
            return _enlist(rng, fight)
    (make,) = rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
    return make(rng, fight)


def _maybe(rng, *options, chance=0.3):
    return rng.choice(options) if rng.random() < chance else None


def _number(rng, most):
    return rng.choice((-1, 0, 1000)) if rng.random() < 0.05 else rng.randint(1, most)


def _anyone(rng, fight):
    if not fight.combatants or rng.random() < 0.03:
        return rng.randint(0, fight.last_id + 1)
    return rng.choice(fight.combatants).id


def _several(rng, fight):
    if fight.combatants and rng.random() < 0.1:
        return tuple(c.id for c in fight.combatants)
    return tuple(_anyone(rng, fight) for _ in range(rng.choice((1, 1, 2))))


def _square(rng, fight):
    last = fight.map.last if fight.map and rng.random() < 0.95 else Square(25, 25)
    return Square(rng.randint(0, last.column), rng.randint(0, last.row))


def _mode(rng):
    return _maybe(rng, *Mode) or Mode.NORMAL


def _sheet(rng, **fields):
    return Sheet(
        rng.choice(NAMES),
        hp=rng.randint(1, 8),
        weapon=_maybe(rng, *WEAPONS, chance=0.9),
        bonus=_maybe(rng, -1, 1) or 0,
        resistance=_maybe(rng, 1, 2) or 0,
        traits=tuple(trait for trait in TRAITS if rng.random() < 0.15),
        **fields,
    )


def _join(rng, fight):
    sheet = _sheet(rng, mastered=tuple(rng.sample(WEAPONS, 2)), proficient=(rng.choice(list(Group)),))
    player = rng.randint(1, 5)
    origin = _maybe(rng, Origin(100 + player, player, rng.randint(0, 9)), chance=0.9)
    return Join(sheet, _maybe(rng, player, chance=0.9), origin, _maybe(rng, SWORD, BOW), _mode(rng))


def _enlist(rng, fight):
    sheet = _sheet(rng, dice=_number(rng, 3), actions=rng.randint(1, 3))
    side = _maybe(rng, Side.PARTY, chance=0.15) or Side.ENEMY
    return Enlist(sheet, _number(rng, 3), side, _maybe(rng, _number(rng, 9)), _maybe(rng, _number(rng, 3)))


def _action(rng, fight):
    able = turns.ready(fight)
    actor = rng.choice(able).id if able and rng.random() < 0.8 else _anyone(rng, fight)
    target, free, text = _anyone(rng, fight), rng.random() < 0.1, rng.choice(TEXTS)
    weapon, extra = _maybe(rng, *WEAPONS), _maybe(rng, 1, 2) or 0
    attack = Attack(actor, target, weapon, _mode(rng), rng.random() < 0.1, extra, text)
    moves = (Move(actor, text), Move(actor, square=_square(rng, fight)), Move(actor, target=target))
    others = (
        Focus(actor),
        Dodge(actor),
        TakeCover(actor),
        Distract(actor, target),
        UseAbility(actor, "escalar", _maybe(rng, target), _mode(rng)),
        Draw(actor, rng.choice(WEAPONS)),
        Sheathe(actor),
        Improvise(actor, "bebe uma poção"),
    )
    return replace(rng.choice((attack,) * 6 + moves + others), free=free)


def _condition(rng, fight):
    rounds, effect = _maybe(rng, _number(rng, 3), chance=0.8), _maybe(rng, *Effect, chance=0.8)
    return AddCondition(_several(rng, fight), Condition(rng.choice(CONDITIONS), rounds, effect))


def _edit(rng, fight):
    return Edit(
        fight.active if fight.active and rng.random() < 0.4 else _anyone(rng, fight),
        name=_maybe(rng, *NAMES),
        max_hp=_maybe(rng, _number(rng, 9)),
        dice=_maybe(rng, _number(rng, 3)),
        actions=_maybe(rng, _number(rng, 3)),
        band=_maybe(rng, Band.BEFORE, Band.AFTER),
        side=_maybe(rng, *Side),
        player=_maybe(rng, 1, 2, 9),
    )


def _volley(rng, fight):
    return Volley(_maybe(rng, _anyone(rng, fight)), _maybe(rng, "gob", "Ogro") or "", _number(rng, 3))


def _paint(rng, fight):
    corner = _square(rng, fight)
    other = Square(corner.column, _square(rng, fight).row)
    return Paint(rng.choice(list(Terrain)), frozenset(rectangle(corner, other)))


def _reward(rng, fight):
    return Reward(rng.choice([0, *[hit.number for hit in fight.hits]]))


_WEIGHTS = {
    _action: 70,
    _volley: 14,
    _condition: 7,
    _edit: 6,
    _paint: 8,
    _join: 5,
    _enlist: 2,
    _reward: 3,
    lambda rng, fight: NextTurn(): 16,
    lambda rng, fight: Damage(_several(rng, fight), _number(rng, 4)): 3,
    lambda rng, fight: Heal(_several(rng, fight), _number(rng, 4)): 6,
    lambda rng, fight: RemoveCondition(_several(rng, fight), rng.choice(CONDITIONS)): 5,
    lambda rng, fight: Remove(_anyone(rng, fight)): 4,
    lambda rng, fight: Place(_anyone(rng, fight), _square(rng, fight)): 3,
    lambda rng, fight: LayMap(_number(rng, 10), _number(rng, 6)): 2,
    lambda rng, fight: RemoveMap(): 1.5,
    lambda rng, fight: End(_maybe(rng, *Ending)): 0.8,
}
