from bot.cogs.combat.views.orders import played_in
from bot.models.orders import Orders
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
    for whole in (Orders(7, left), Orders(7, left, round=3, is_whole_turn=True, under_way=(3, 1))):
        assert orders.load(7, orders.dump(whole)) == whole


def test_format_2_stays_readable():
    stored = '{"format":2,"orders":[{"action":"attack","fields":{"actor":1,"target":2}}]}'
    assert orders.load(7, stored) == Orders(7, (Attack(1, 2),))


def test_every_action_has_a_stored_name():
    def kinds_of(base):
        return {kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))}

    actions = {kind for kind in kinds_of(Action) if kind.__module__.startswith("rules.")}
    bases = {Strike, _Defence}
    assert actions - bases == set(orders.ACTIONS.values())


def test_every_action_has_a_name_on_screen():
    assert all(played_in(kind, ()) for kind in orders.ACTIONS.values() if kind is not UsePower)
