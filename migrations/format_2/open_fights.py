"""Bringing a campaign's sheets up to date with its open fights, and converting those sheets."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from migrations.format_2 import Json, combatants, fights, ledger
from migrations.format_2.compendium import Compendium
from migrations.format_2.ledger import Account
from migrations.format_2.sheets import Sheet
from migrations.format_2.states import Item


class OpenFight(NamedTuple):
    id: int
    gm: int
    fight: Json


def settle(
    open_fights: Iterable[OpenFight],
    sheets: Mapping[int, Sheet],
    compendium: Compendium,
    gms: Collection[int],
) -> Mapping[int, Mapping[int, Account | None]]:
    """Convert the sheets in place, with what their open fights had not yet written to them.

    `gms` are the members that the campaign names as GMs. Returns the accounts of the characters who were
    settled here, by fight id and combatant id. If several fights changed a maximum, the last one's is kept.
    """
    accounts: dict[int, dict[int, Account | None]] = defaultdict(dict)
    gains: dict[int, list[Item]] = defaultdict(list)
    edited: dict[int, tuple[Json, int]] = {}
    for fight_id, gm, fight in open_fights:
        death_tests = fight.get("rules", {}).get("death_tests", False)
        for c, is_out in fights.characters(fight):
            origin, sheet = c["origin"], sheets.get(c["origin"]["sheet"])
            if not fights.has_reached_sheet(c, is_out=is_out):
                if is_out or not (origin.get("vouched_by") in (None, gm or None) or gm in gms):
                    gains[origin["sheet"]] += combatants.gains(c, compendium)
                    continue
                accounts[fight_id][c["id"]] = _settled(c, sheet, compendium, death_tests) if sheet else None
            if not is_out and ledger.has_own_maximum(c):
                edited[origin["sheet"]] = c, fight_id
    for sheet in sheets.values():
        sheet.move_potions(compendium)
        if gains.get(sheet.id):
            sheet.receive(gains[sheet.id], compendium)
        if sheet.id in edited:
            sheet.state = ledger.with_maximum_of(*edited[sheet.id], sheet.state)
    return accounts


def _settled(c: Json, sheet: Sheet, compendium: Compendium, death_tests: bool) -> Account:
    account = ledger.settled(c, sheet.state, death_tests=death_tests)
    sheet.state = account.state
    sheet.learn(ledger.unlinked_gifts(c), compendium)
    return account
