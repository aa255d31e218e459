"""Seeded random play: changes of every kind, legal or not, with and without a map and house rules."""

import random
from dataclasses import replace

from rules import (
    AddCondition,
    Aim,
    Attack,
    Backstage,
    Band,
    Condition,
    Damage,
    DamageType,
    Defend,
    Distract,
    Dodge,
    Draw,
    Edit,
    Effect,
    End,
    Ending,
    Enlist,
    Escape,
    Fight,
    Focus,
    Grant,
    Group,
    Heal,
    Hide,
    HouseRules,
    Improvise,
    Join,
    Knack,
    LayMap,
    Mode,
    Move,
    NextTurn,
    Paint,
    Phase,
    Place,
    Power,
    PowerTest,
    RandomDice,
    Recharge,
    Refused,
    Remove,
    RemoveCondition,
    RemoveMap,
    Reveal,
    Reward,
    Sheathe,
    Sheet,
    Side,
    Square,
    Stabilise,
    Survive,
    TakeCover,
    Terrain,
    Test,
    Trait,
    Trigger,
    Until,
    UseAbility,
    UsePower,
    Volley,
    Weapon,
    apply,
)
from rules.changes.giving import ChangeBags, Give
from rules.changes.sheet_update import UpdateSheet
from rules.events import Amount
from rules.mechanics import turns
from rules.mechanics.bags import Parcel
from rules.mechanics.modifiers import CIRCUMSTANCES, Kind
from rules.model.character import CharacterState
from rules.model.fight import Origin
from rules.model.grid import rectangle
from rules.model.sheets import IMPROVISED, UNARMED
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


def random_fights(seed, steps, gifted=False):
    """Yield `(before, change, after, events)` for each of `steps` random changes that the rules accept.

    A new fight starts whenever one ends. `gifted` adds random Traits and powers, Testes de Defesa, dying and
    hidden enemies, and opens with a few extra, fixed steps for the events that random play seldom reaches. A
    few thousand gifted steps reach every event that the engine makes.
    """
    rng, dice = random.Random(seed), RandomDice(seed)
    if gifted:
        yield from _rare_steps(RandomDice(seed))
    fight = new_fight(rng, gifted)
    while steps:
        change = gifted_change(rng, fight) if gifted else random_change(rng, fight)
        try:
            after, events = apply(fight, change, dice)
        except Refused:
            continue
        yield fight, change, after, events
        steps -= 1
        fight = new_fight(rng, gifted) if after.phase is Phase.ENDED else after


def _rare_steps(dice):
    """Play a short fight in which an ally is revealed, and a long stun reaches the limit on skipped turns."""
    fight = Fight()
    for change in (
        Hide(Enlist(Sheet("Goblin"), 5)),
        Backstage(Edit(-1, side=Side.PARTY)),
        Reveal((-1, -2, -3, -4, -5)),
        NextTurn(),
        AddCondition((1, 2, 3, 4, 5), Condition("Sono", 100, Effect.NO_ACTION)),
        End(),
    ):
        after, events = apply(fight, change, dice)
        yield fight, change, after, events
        fight = after


def new_fight(rng, gifted):
    house_rules = HouseRules(
        *[rng.random() < 0.3 for _ in range(4)], death_tests=gifted and rng.random() < 0.7
    )
    return Fight(title=rng.choice(("", "Emboscada")), rules=house_rules)


def gifted_change(rng, fight):
    if rng.random() < 0.6:
        change = random_change(rng, fight)
        return (
            replace(change, sheet=_gifted(rng, change.sheet)) if isinstance(change, Join | Enlist) else change
        )
    able = turns.ready(fight)
    actor = rng.choice(able) if able else None
    who, hidden = actor.id if actor else 1, tuple(c.id for c in fight.hidden[: rng.randint(1, 2)])
    power = rng.choice(actor.sheet.powers).name if actor and actor.sheet.powers else "Dom"
    dying = [c.id for c in fight.combatants if c.dying] or [who]
    return rng.choice(
        [
            *[
                UsePower(
                    who, power, _maybe(rng, _several(rng, fight), chance=0.8) or (), free=rng.random() < 0.1
                )
            ]
            * 5,
            *[Survive(rng.choice(dying))] * 3,
            Stabilise(who, rng.choice(dying)),
            Escape(who),
            Test(_anyone(rng, fight), _mode(rng), "furtividade", faces=_maybe(rng, (5,), (1, 2)) or ()),
            Defend(_several(rng, fight), _mode(rng), "", _maybe(rng, 2, 9), _maybe(rng, any_condition(rng))),
            AddCondition(_several(rng, fight), any_condition(rng)),
            Grant(_anyone(rng, fight), any_power(rng), _maybe(rng, 1, 3)),
            ChangeBags(((who, (Parcel("tochas", rng.choice([3, -1])),)),)),
            Give(who, _several(rng, fight), (Amount(rng.choice(["tocha", power]), 1),)),
            UpdateSheet(who, replace(actor.sheet, bonus=1)) if actor else Escape(who),
            Volley(times=10, powers=True),
            Hide(replace(_enlist(rng, fight), side=Side.ENEMY)),
            Backstage(rng.choice([Damage(hidden, 1), Place(min(hidden, default=-1), _square(rng, fight))])),
            Reveal(hidden),
        ]
    )


def any_condition(rng):
    effect, until = _maybe(rng, *Effect, chance=0.8), _maybe(rng, *Until)
    condition = Condition(
        rng.choice(CONDITIONS), _maybe(rng, 1, 2, chance=0.8), effect, False, _maybe(rng, 1, 3) or 0, until
    )
    return replace(condition, until=None) if condition.would_never_end else condition


def any_trait(rng):
    words = [*CIRCUMSTANCES, "condicao:Bênção"]
    return Trait(
        f"Traço {rng.randrange(99)}",
        _maybe(rng, 1) or 0,
        _maybe(rng, 1) or 0,
        always_dodges=rng.random() < 0.2,
        knack=rng.choice(list(Knack)),
        tests=tuple(rng.sample([*Kind, "furtividade"], rng.randint(0, 2))),
        when=tuple(rng.sample(words, rng.choice((0, 0, 1, 2)))),
        movement=_maybe(rng, -4, 4) or 0,
        secret=rng.random() < 0.1,
    )


def any_power(rng):
    trigger = rng.choice([Trigger.ACTION, *Trigger])
    test = PowerTest.NONE if trigger is Trigger.FALLING else rng.choice(list(PowerTest))
    aim = rng.choice([Aim.ONE, Aim.SEVERAL] if test is PowerTest.ATTACK else list(Aim))
    damage = 0 if trigger is Trigger.FALLING else _maybe(rng, 1, 4, chance=0.6) or 0
    return Power(
        f"Dom {rng.randrange(6)}", trigger, test, _mode(rng), aim, rng.choice((2, 10)), damage,
        rng.choice(list(DamageType)), _maybe(rng, 1, 2) or 0, _maybe(rng, any_condition(rng), chance=0.5),
        _maybe(rng, 1, 2, chance=0.6), rng.choice(list(Recharge)),
        removes=_maybe(rng, CONDITIONS[:1], CONDITIONS[2:]) or (), absorbs=_maybe(rng, 1, 3, chance=0.6) or 0,
    )  # fmt: skip


def _gifted(rng, sheet):
    powers = {power.name: power for power in (any_power(rng) for _ in range(rng.randint(0, 4)))}
    return replace(
        sheet, traits=tuple(any_trait(rng) for _ in range(rng.randint(0, 3))), powers=tuple(powers.values())
    )


def random_change(rng, fight):
    """Pick a random change, favouring those that keep a fight going."""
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
    origin = _maybe(rng, Origin(100 + player, player), chance=0.9)
    state = origin and CharacterState(min(rng.randint(0, 9), sheet.total_hp), sheet.total_hp)
    played_by, weapon = _maybe(rng, player, chance=0.9), _maybe(rng, SWORD, BOW)
    return Join(sheet, played_by, origin, weapon, _mode(rng), state=state)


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
    rounds, effect = _maybe(rng, _number(rng, 3), chance=0.8), _maybe(rng, *list(Effect)[:3], chance=0.8)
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
    lambda rng, fight: LayMap(fight.map.width, fight.map.height, "night") if fight.map else RemoveMap(): 1,
    lambda rng, fight: RemoveMap(): 1.5,
    lambda rng, fight: End(_maybe(rng, *Ending)): 0.8,
}
