"""Each case of `tests/released/*/characters/` is upgraded whole, and plays on, on both databases.

The expected values are those that release 1.2.0 showed for the same database, after each undo and after the
end. Where release 2.0.0 differs on purpose, a table below has the new values.
"""

import json
from collections import Counter

import pytest
import pytest_asyncio

from tests.loopback.people import Channel, Person
from tests.loopback.waiting import until
from tests.process.released_characters import fight_state, sheet_state
from tests.process.released_files import RELEASED, copy_database, on_postgres, within
from tests.process.support import on_one_loop

pytestmark = on_one_loop

LATEST = RELEASED / "1.2.0/characters"
FOLDERS = {
    "1.0.0": (RELEASED / "1.0.0/characters", LATEST / "from-1.0.0"),
    "1.1.0": (RELEASED / "1.1.0/characters", LATEST / "from-1.1.0"),
    "1.2.0": (LATEST, LATEST),
    "1.0.0-via-1.2.0": (LATEST / "from-1.0.0", LATEST / "from-1.0.0"),
    "1.1.0-via-1.2.0": (LATEST / "from-1.1.0", LATEST / "from-1.1.0"),
}
"""Each database's folder, and the folder whose `cases.json` says how release 1.2.0 played it."""

MAXIMUMS = {
    "maximum_raised": ("Bento", ["9/12 5", "10/12 6", "6/8 6", "8/8 8"]),
    "maximum_lowered": ("Cida", ["2/5 5", "3/5 6", "6/8 6", "8/8 8"]),
    "maximum_below_wounds": ("Dora", ["3/8 3", "4/8 4", "4/8 4", "8/8 8"]),
    "wounds_above_own_maximum": ("Edu", ["10/20 1", "20/20 8", "17/20 5", "18/20 6", "6/8 6", "8/8 8"]),
    "maximum_raised_and_ended": ("Flora", ["5/12 5", "9/12 5", "10/12 6", "6/8 6", "8/8 8"]),
    "sheet_maximum_edited": ("Gil", ["9/12 9", "10/12 10", "12/12 12"]),
    "two_fights_two_maximums": ("Iara", ["3/6 5", "5/6 7", "5/6 7"]),
}
"""A character whose maximum was edited: their `HP/MAXIMUM` in the main fight, and the sheet's own HP.

The first is after the upgrade, and each of the others after one more undo. The wounds are the sheet's.
"""
LOWERED_IN_1_0 = {
    "maximum_lowered": ("Cida", ["4/5 7", "5/5 8", "6/8 6", "8/8 8"]),
    "maximum_below_wounds": ("Dora", ["2/3 7", "3/3 8", "4/8 4", "8/8 8"]),
}
"""Release 1.0.0 did not record the wounds that a lower maximum hid, so the fight's HP stands."""
NET_HEALED_IN_1_1 = {
    "wounds_above_own_maximum": ("Edu", ["20/20 8", "20/20 8", "17/20 5", "18/20 6", "6/8 6", "8/8 8"])
}
"""Release 1.1.0 gave a sheet only the sum of a fight's damage and healing."""
MAXIMUMS_OF = {
    "1.0.0": LOWERED_IN_1_0,
    "1.0.0-via-1.2.0": LOWERED_IN_1_0
    | {"maximum_raised": ("Bento", ["5/12 1", "10/12 6", "6/8 6", "8/8 8"])},
    "1.1.0": NET_HEALED_IN_1_1,
    "1.1.0-via-1.2.0": NET_HEALED_IN_1_1,
    "1.2.0": {"sheet_maximum_updated": ("Lucas", ["9/12 9", "10/12 10", "10/12 10", "12/12 12"])},
}

POTIONS = {"Elixir", "Licor da lua", "Chá de losna", "Xarope", "Unguento"}
SPELLINGS = {"unguento": "Unguento", "unguentos": "Unguento"}
COPIES_OF_1_1 = {"Breno", "Fabio", "Heitor", "Jonas", "Lauro"}
COPIES = {"1.1.0": COPIES_OF_1_1, "1.1.0-via-1.2.0": COPIES_OF_1_1, "1.2.0": COPIES_OF_1_1 - {"Fabio"}}
"""The characters who are copies in their case's main fight."""
GIVEN_TO_COPY = Counter({"PO": 5, "tochas": 2, "Elixir": 2})
"""What one step gave each copy of release 1.2.0."""
OWN_TESTS = {"gift_spent_since"}
"""The cases that are not compared with release 1.2.0, since they have a test of their own."""


def summary(state, *, is_old):
    """A state of `cases.json`, by place and name, with each potion counted among the `items`."""
    groups = {channel: fight["combatants"] for channel, fight in state["fights"].items()}
    found = {}
    for place, group in (groups | {"sheet": state["sheets"]}).items():
        for name, c in group.items():
            uses = c.get("uses", {})
            items = Counter({SPELLINGS.get(item, item): count for item, count in c.get("bag", {}).items()})
            potions = Counter({power: count for power, count in uses.items() if power in POTIONS})
            if is_old or place == "sheet":
                items += +potions
            else:
                assert all(items[power] == count for power, count in potions.items()), (place, name)
            found[place, name] = {
                field: c.get(field) for field in ("hp", "max_hp", "dying", "dead", "hidden")
            } | {
                "conditions": sorted(c.get("conditions", ())),
                "uses": {power: count for power, count in uses.items() if power not in POTIONS},
                "items": items,
            }
    return found


class Server:
    """A running bot on an upgraded database, and that database's `cases`."""

    def __init__(self, bot, release):
        self.bot, self.release, (self.folder, played) = bot, release, FOLDERS[release]
        document = json.loads((played / "cases.json").read_bytes())
        self.guild, self.cases = document["guild"], document["cases"]
        self.maximums = MAXIMUMS | MAXIMUMS_OF[release]
        self.compared = [case for case in self.cases if case not in OWN_TESTS | self.maximums.keys()]

    def person(self, case, name=None, channel="main"):
        """One of a case's people, or else a new admin, since each person has a limit of commands a second."""
        record = self.cases[case]
        place = Channel(self.guild, record["channels"][channel]) if channel else Channel(self.guild)
        if name is None:
            return Person(self.bot.discord, place, "Admin", admin=True)
        return Person(self.bot.discord, place, name, admin=name == "Admin", id=record["people"][name])

    async def fight(self, case, channel="main"):
        admin = self.person(case, channel=channel)
        return json.loads(await admin.download("combate exportar", formato="json"))

    async def campaign(self):
        return json.loads(await self.person("wounded").download("campanha exportar"))

    async def undo(self, case, channel="main"):
        return await self.person(case, channel=channel).slash("desfazer")

    async def end(self, case):
        """End a case's main fight, first reopening it if it had ended."""
        if (await self.fight(case))["phase"] == "ended":
            assert (await self.undo(case)).public
        admin = self.person(case)
        if not (await admin.slash("combate encerrar")).public:
            await admin.tap("Encerrar")  # Hidden enemies make the bot ask first.

    async def values(self, case, campaign=None):
        """The `summary` of a case's fights and sheets as they are now."""
        record, campaign = self.cases[case], campaign or await self.campaign()
        fights = {channel: fight_state(await self.fight(case, channel)) for channel in record["gms"]}
        own = (sheet for sheet in campaign["fichas"] if sheet["dono"] in record["people"].values())
        sheets = {sheet["ficha"]["nome"]: sheet_state(sheet, campaign) for sheet in own}
        return summary({"fights": fights, "sheets": sheets}, is_old=False)

    def expected(self, case, state, undone=()):
        """The `summary` of a state that release 1.2.0 showed, as it must be now.

        `undone` has the kinds of event that were undone in the main fight.
        """
        values = summary(state, is_old=True)
        had_ended = self.cases[case]["stored"]["fights"].get("main", {}).get("phase") == "ended"
        for (place, name), c in values.items():
            if name in COPIES.get(self.release, ()) and place == "main":
                c["items"] = c["items"] if had_ended and "ended" not in undone else Counter()
            elif name in COPIES.get(self.release, ()) and self.release == "1.2.0":
                c["items"] += Counter() if had_ended or "bag_changed" in undone else GIVEN_TO_COPY
            elif (place, name) == ("main", "Luzia"):
                c["items"] = values["sheet", name]["items"]  # The fight had not seen her potion's new `usos`.
        return values


@pytest.fixture(params=["sqlite", "postgres"])
def postgres_or_none(request):
    return request.getfixturevalue("spare_postgres_url") if request.param == "postgres" else None


@pytest_asyncio.fixture(loop_scope="module")
async def upgraded(postgres_or_none, launch, tmp_path):
    async def start(release):
        file = copy_database(FOLDERS[release][0], tmp_path)
        url = await on_postgres(file, postgres_or_none) if postgres_or_none else f"sqlite:///{file}"
        return Server(await launch(DATABASE_URL=url), release)

    return start


async def assert_undoes(server, channel):
    """Undo every step of each compared case's fight in a channel, checking all values after each."""
    steps = {case: server.cases[case]["undone"].get(channel) for case in server.compared}
    undone = {case: [] for case in server.compared}
    for count in range(max(len(states) for states in steps.values() if states)):
        due = {case: states[count] for case, states in steps.items() if states and count < len(states)}
        for case, state in due.items():
            await server.undo(case, channel)
            undone[case] += state["undid"] if channel == "main" else []
        campaign = await server.campaign()
        for case, state in due.items():
            assert await server.values(case, campaign) == server.expected(case, state, undone[case]), (
                case,
                count,
            )
    for case in (case for case, states in steps.items() if states):
        assert "desfazer" in (await server.undo(case, channel)).text, case


@pytest.mark.parametrize("release", FOLDERS)
async def test_every_value_is_kept_and_every_step_undoes(upgraded, release):
    server = await upgraded(release)
    campaign = await server.campaign()
    for case in server.compared:
        assert await server.values(case, campaign) == server.expected(case, server.cases[case]["stored"]), (
            case
        )
    assert not [s for s in campaign["fichas"] if POTIONS.intersection(s["ficha"].get("poderes", ()))]

    await assert_undoes(server, "main")

    for case, (name, expected) in server.maximums.items():
        seen = []
        for _step in expected:
            values = await server.values(case)
            c, sheet = values["main", name], values["sheet", name]
            seen.append(f"{c['hp']}/{c['max_hp']} {sheet['hp']}")
            await server.undo(case)
        assert seen == expected, case


@pytest.mark.parametrize("release", ["1.1.0", "1.2.0"])
async def test_the_steps_of_a_second_fight_undo_too(upgraded, release):
    server = await upgraded(release)
    await assert_undoes(server, "second")


@pytest.mark.parametrize("release", FOLDERS)
async def test_every_log_is_kept_and_every_fight_ends(upgraded, release):
    server = await upgraded(release)
    born = RELEASED / release[:5] / "characters"
    for file in sorted(born.glob("fights/*.json")):
        old, new = json.loads(file.read_bytes()), await server.fight(*file.stem.split("."))
        assert within(old["log"], new["log"]), file.name
        assert old["phase"] != "ended" or within(old, new), file.name

    ending = [case for case, record in server.cases.items() if "main" in record["ended"]]
    for case in ending:
        await server.end(case)
    campaign = await server.campaign()
    for case in ending:
        values, state = await server.values(case, campaign), server.cases[case]["ended"]["main"]
        if case in server.compared:
            assert values == server.expected(case, state, ["ended"]), case
        elif case in server.maximums:
            name, (first, *_later) = server.maximums[case]
            assert values["sheet", name]["hp"] == int(first.split()[1]), case


@pytest.mark.parametrize("release", ["1.1.0", "1.2.0"])
async def test_a_campaign_export_imports_with_the_same_counts(launch, release):
    bot, folder = await launch(), FOLDERS[release][0]
    admin = Person(bot.discord, Channel(), "Admin", admin=True)
    await admin.slash("campanha importar", arquivo=(folder / "campanha.json").read_bytes())

    old, new = (
        json.loads((folder / "campanha.json").read_bytes()),
        json.loads(await admin.download("campanha exportar")),
    )
    before, after = (
        summary(
            {"fights": {}, "sheets": {s["ficha"]["nome"]: sheet_state(s, c) for s in c["fichas"]}},
            is_old=c is old,
        )
        for c in (old, new)
    )
    assert after == before
    assert [s["dados_pelo_mestre"] for s in new["fichas"] if s["ficha"]["nome"] == "Ines"] == [
        ["Licor da lua"]
    ]
    await assert_opens_with_its_potions(admin, release)


async def assert_opens_with_its_potions(admin, release):
    """Check that a saved encounter opens with the uses that its release opened it with."""
    await admin.slash("combate iniciar", encontro="Tocaia")
    new = fight_state(json.loads(await admin.download("combate exportar", formato="json")))
    old = fight_state(
        json.loads((FOLDERS[release][0] / "fights/potions_on_creatures.second.json").read_bytes())
    )
    before, after = ({name: c["uses"] for name, c in fight["combatants"].items()} for fight in (old, new))
    assert after == before


@pytest.mark.parametrize("release", ["1.1.0", "1.2.0"])
async def test_encounters_usual_gms_and_copies_work_by_the_new_rules(upgraded, release):
    server = await upgraded(release)
    await assert_opens_with_its_potions(server.person("wounded", channel=None), release)

    async def runs(case, gm, name):
        return (await server.person(case, gm, None).slash("condicao", alvo=name, nome="Marca")).public

    for case in ("brought_in_only", "own_fight", "older_fight_played_last"):
        await server.person(case, channel="second").slash("combate encerrar")
    await server.end("older_fight_played_last")
    for case, name, usual, other in [
        ("two_gms_in_turn", "Wilson", "Other GM", "GM"),
        ("two_gms_in_turn", "Ximena", "GM", "Other GM"),
        ("older_fight_played_last", "Yuri", "GM", "Other GM"),
        ("own_fight", "Zilda", "GM", "Artur"),
        ("own_fight", "Artur", "Zilda", "GM"),
        ("brought_in_only", "Berta", "GM", "Other GM"),
    ]:
        assert [await runs(case, gm, name) for gm in (usual, other)] == [True, False], name
    assert not await runs("brought_in_only", "Other GM", "Celso")

    gm, before = server.person("copy", "GM"), await server.values("copy")
    await gm.slash("dano", alvo="Breno", pontos=1)
    after = await server.values("copy")
    assert after["main", "Breno"]["hp"] == before["main", "Breno"]["hp"] - 1
    assert after["sheet", "Breno"] == before["sheet", "Breno"]
    await gm.slash("combate remover", quem="Breno")
    assert (await server.person("copy", "Breno").slash("iniciativa")).public
    rejoined = await server.values("copy")
    assert rejoined["main", "Breno"] == rejoined["sheet", "Breno"] == before["sheet", "Breno"]


async def test_the_items_and_orders_of_1_2_0_play_on(upgraded):
    server = await upgraded("1.2.0")

    async def items(case, name):
        return (await server.values(case))["sheet", name]["items"]

    # Osmar's items were named like a power that he did not have, and Vilma wrote her secret ones herself.
    gm = server.person("potion_and_plain_item", "GM")
    assert (await gm.slash("usar", poder="Unguento", quem="Osmar", alvo="Neide", livre=True)).public
    assert await items("potion_and_plain_item", "Osmar") == {"Unguento": 3}
    powers = {
        c["name"]: {p["name"] for p in c["powers"]}
        for c in (await server.fight("secret_items"))["combatants"]
    }
    assert (powers["Ulisses"], powers["Vilma"]) == ({"Anel de brasa", "Licor da lua"}, set())

    # Wanda has spent most of a gift, so undoing it leaves every bag alone.
    await server.undo("gift_spent_since")
    assert "🎒" in (await server.undo("gift_spent_since")).text
    assert await items("gift_spent_since", "Vito") == {"PO": 4, "Elixir": 3}
    assert await items("gift_spent_since", "Wanda") == {"PO": 2}

    async def has_given():
        return await items("orders", "Helio") == {"PO": 4, "Elixir": 4}

    for _turn in ("Fred", "Espantalho"):
        await server.person("orders").slash("proximo")
    await until(has_given)
    assert await items("orders", "Graça") == {"PO": 6, "Elixir": 1}
