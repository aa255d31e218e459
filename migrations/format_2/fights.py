"""Converting a fight and its undo snapshots, and working out what each undoable step did to the sheets."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from migrations.format_2 import Json, combatants, journal, ledger, potions
from migrations.format_2.compendium import Compendium
from migrations.format_2.ledger import Account
from migrations.format_2.names import key
from migrations.format_2.sheets import Sheet
from migrations.format_2.states import State, bag_in


def is_ended(fight: Json) -> bool:
    return fight.get("phase") == "ended"


def characters(fight: Json) -> Iterator[tuple[Json, bool]]:
    """Each combatant who came from a sheet, and whether they are out: they left, or the fight has ended."""
    for group, is_out in (("combatants", is_ended(fight)), ("departed", True)):
        yield from ((c, is_out) for c in fight.get(group, ()) if c.get("origin"))


def has_reached_sheet(c: Json, *, is_out: bool) -> bool:
    """Whether a character's changes were written to their sheet, at each step or as they left."""
    return "link" in c["origin"] or (is_out and c["origin"].get("vouched_by") is None)


class History:
    """A fight in format 1, read from its present state back through its snapshots."""

    def __init__(
        self,
        fight_id: int,
        fight: Json,
        compendium: Compendium,
        sheets: Mapping[int, Sheet],
        settled: Mapping[int, Account | None],
    ) -> None:
        """Start at the present. `settled` has the characters whose changes the upgrade wrote to their sheets.

        It is keyed by combatant id, and holds None for a character whose sheet was deleted.
        """
        self._id, self._fight, self._compendium, self._sheets = fight_id, fight, compendium, sheets
        self._is_open = not is_ended(fight)
        self._accounts = dict(settled)
        self._copies = {
            c["id"]
            for c, is_out in characters(fight)
            if not (c["id"] in settled or has_reached_sheet(c, is_out=is_out))
        }

    def converted(self) -> Json:
        """The fight in format 2, at the point that has been reached."""
        groups = (group for group in ("combatants", "departed", "hidden") if group in self._fight)
        return self._fight | {group: list(map(self._converted, self._fight[group])) for group in groups}

    def step_back(self, snapshot: Json, step: int) -> list[tuple[Sheet, Json]]:
        """Go back to the `snapshot` from before a step, and return the step's journal row for each sheet."""
        later, rows = {c["id"]: (c, is_out) for c, is_out in characters(self._fight)}, []
        for c, was_out in characters(snapshot):
            if c["id"] not in later or not (sheet := self._sheets.get(c["origin"]["sheet"])):
                continue
            if c["id"] in self._copies:
                row = self._gains_row(c, later[c["id"]][0])
            else:
                death_tests = snapshot.get("rules", {}).get("death_tests", False)
                row = self._sheet_row(sheet, (c, was_out), later[c["id"]], step, death_tests)
            if row:
                rows.append((sheet, row))
        self._fight = snapshot
        return rows

    def _converted(self, c: Json) -> Json:
        sheet = self._sheets.get(c["origin"]["sheet"]) if c.get("origin") else None
        is_copy = c["id"] in self._copies
        return combatants.converted(
            c, self._compendium, sheet, is_copy=is_copy, is_ended=is_ended(self._fight)
        )

    def _gains_row(self, old: Json, new: Json) -> Json | None:
        """The row for what a step gave to a copy, since the upgrade moves that to the sheet."""
        if not self._is_open or old == new:
            return None
        before, after = (State(1, 1, bag=combatants.gains(c, self._compendium)) for c in (old, new))
        return journal.document(before, after)

    def _sheet_row(
        self, sheet: Sheet, earlier: tuple[Json, bool], later: tuple[Json, bool], step: int, death_tests: bool
    ) -> Json | None:
        """The row for a character who stays tied to their sheet, given before and after the step."""
        (old, was_out), (new, is_out), maximum = earlier, later, sheet.state.max_hp
        if earlier == later:
            return None
        account = self._accounts.pop(new["id"], None) or ledger.account_of(new, maximum, is_out=is_out)
        known = ledger.account_of(old, maximum, is_out=was_out)
        if account is None:
            return None
        took, gifts = ledger.recorded(new, step)
        if known and not was_out:
            # Commands elsewhere may have changed the later combatant since, but never a snapshot.
            before, after = known.state, took.applied(known.state)
        else:
            before, after = took.reversed().applied(account.state), account.state
        if known is None:
            account = ledger.rewound(account._replace(state=before), old, death_tests=death_tests)
            self._accounts[old["id"]], before = account, account.state
            gifts = [*gifts, *(g for g in ledger.unlinked_gifts(new) if g not in ledger.unlinked_gifts(old))]
        moved = {key(potion.name) for potion in sheet.potions}
        return journal.document(
            self._in_format_2(before, sheet, None if was_out else old, lacking=gifts),
            self._in_format_2(after, sheet, None if is_out else new, lacking=[]),
            [name for name in gifts if key(name) not in moved],
        )

    def _in_format_2(self, state: State, sheet: Sheet, c: Json | None, lacking: list[str]) -> State:
        """Convert a past state of a sheet. `c` is its character, if they were then in the open fight."""
        state = replace(state, bag=potions.respelled(state.bag, self._compendium))
        state = potions.in_bag(state, sheet.potions, set(map(key, lacking)))
        return ledger.with_maximum_of(c, self._id, state) if c else state


def with_unlocked(fight: Json, compendium: Compendium, sheets: Mapping[int, Sheet]) -> Json:
    """A converted open fight in which everyone has the powers that their bag, or their sheet's, unlocks."""

    def unlocked(c: Json) -> Json:
        sheet = sheets.get(c["origin"]["sheet"]) if c.get("origin") else None
        bag = sheet.state.bag if sheet else bag_in(c)
        return combatants.with_unlocked(c, bag, compendium) if bag else c

    groups = (group for group in ("combatants", "hidden") if group in fight)
    return fight | {group: list(map(unlocked, fight[group])) for group in groups}
