from bot.storage import orders
from rules import Attack, Dodge, Draw, Group, Mode, Move, Square, UsePower, Weapon
from rules.changes.saves import _Defence
from rules.changes.strike import Strike
from rules.engine import Action

BOW = Weapon.of("Arco", Group.RANGED)


def test_orders_are_read_back_as_they_were_left():
    left = (
        Attack(1, 2, BOW, Mode.ADVANTAGE, description="à queima-roupa", faces=(5, 6, 2)),
        Move(1, square=Square(2, 3)), Draw(1, BOW), UsePower(1, "Benzedura", (2, 3)), Dodge(1),
    )  # fmt: skip
    assert orders.load(orders.dump(left)) == left


def test_format_2_stays_readable():
    stored = '{"format":2,"orders":[{"action":"attack","fields":{"actor":1,"target":2}}]}'
    assert orders.load(stored) == (Attack(1, 2),) and orders.dump([Attack(1, 2)]) == stored


def test_every_action_has_a_stored_name():
    def kinds_of(base):
        return {kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))}

    actions = {kind for kind in kinds_of(Action) if kind.__module__.startswith("rules.")}
    bases = {Strike, _Defence}
    assert actions - bases == set(orders.ACTIONS.values())
