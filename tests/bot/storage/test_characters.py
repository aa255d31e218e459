"""A character has one state, on their sheet and in every open fight."""

import asyncio
import json
from functools import partial

import pytest

from bot.models.journal import Heading
from bot.problem import Problem
from bot.storage import characters, fights, sheets, size
from bot.storage.entries import EntryCache
from bot.storage.journal import Author
from rules import Damage, RandomDice, apply
from rules.model.character import CharacterState
from rules.model.items import Item
from tests.bot.characters import bag, health, powers_of, second_fight, sheet
from tests.bot.table import FIRST, text_of


async def on_sheet(table, name="Ana"):
    return (await table.ana.slash("ficha ver", nome=name)).text.split(" PV")[0].rpartition("**")[2]


async def state_in(person):
    return json.loads(await (await person.slash("combate exportar", formato="json")).file())


@pytest.fixture
async def other(table):
    """The GM of a second fight. Ana is up in both, with 6 HP, a potion and a power for each fight."""
    await table.ana.slash("ficha criar", nome="Ana", especialista="Adaga", poderes="Garrafada, Laço de cipó")
    await table.duel()
    return await second_fight(table, table.gm)


async def everywhere(table, other):
    """Ana's HP on the sheet, in the table's fight and in the other."""
    (there,) = (c["hp"] for c in (await state_in(other))["combatants"] if c["name"] == "Ana")
    return await on_sheet(table), await table.get("Ana"), there


async def test_an_undo_reverses_the_points_really_taken_and_keeps_the_rest(table, other):
    await table.gm.slash("dano", alvo="Ana", pontos=4)
    await other.slash("dano", alvo="Ana", pontos=3)
    assert await everywhere(table, other) == ("0/6", 0, 0)
    await table.gm.slash("desfazer")
    assert await everywhere(table, other) == ("4/6", 4, 4)
    await other.slash("desfazer")
    assert await everywhere(table, other) == ("6/6", 6, 6)


async def test_a_change_from_elsewhere_is_no_step_and_the_live_message_names_its_channel_until_one(
    table, other
):
    messages, rows = len(table.channel.history()), len((await table.rows())["log"])
    await other.slash("dano", alvo="Ana", pontos=2)
    assert "**Ana** 4/6" in text_of(table.live)
    assert (len(table.channel.history()), len((await table.rows())["log"])) == (messages, rows + 1)
    assert f"<#{other.channel.id}>" in table.board
    await table.ana.slash("focar")
    assert f"<#{other.channel.id}>" not in table.board


async def test_a_temporary_maximum_keeps_the_wounds_and_shows_everywhere(table, other):
    await table.gm.slash("dano", alvo="Ana", pontos=2)
    await table.refused(table.gm.slash("combate editar", quem="Ana", pv=2))
    assert "vale na ficha" in await table.gm.slash("combate editar", quem="Ana", pv=10)
    assert await everywhere(table, other) == ("8/10", 8, 8)
    await other.slash("dano", alvo="Ana", pontos=1)
    await table.gm.slash("desfazer")
    assert await everywhere(table, other) == ("3/6", 3, 3)


@pytest.mark.parametrize(
    ("command", "options"), [("combate encerrar", {}), ("combate remover", {"quem": "Ana"})]
)
async def test_a_temporary_maximum_lasts_while_the_character_is_in_its_fight(table, other, command, options):
    await table.gm.slash("combate editar", quem="Ana", pv=10)
    await table.gm.slash("dano", alvo="Ana", pontos=8)
    await other.slash(command, **options)
    assert await health(table) == (2, 10)
    await table.gm.slash(command, **options)
    assert await health(table) == (1, 6)
    await table.gm.slash("desfazer")
    assert await health(table) == (2, 10)


async def test_editing_the_own_maximum_ends_a_temporary_one_and_an_export_leaves_it_out(table, other):
    await table.gm.slash("combate editar", quem="Ana", pv=10)
    await table.gm.slash("dano", alvo="Ana", pontos=2)
    exported, admin = await (await table.admin.slash("campanha exportar")).file(), table.other_server()
    await table.ana.slash("ficha editar", pv=7)
    assert await everywhere(table, other) == ("5/7", 5, 5)
    await admin.slash("campanha importar", arquivo=("campanha.json", exported))
    assert "4/6" in await admin.slash("ficha ver", nome="Ana")


async def test_an_undo_brings_back_no_maximum_of_a_fight_that_has_ended(sqlite_table, other):
    table = sqlite_table
    await other.slash("combate editar", quem="Ana", pv=10)
    await table.gm.slash("combate editar", quem="Ana", pv=12)
    await other.slash("combate encerrar")
    await table.gm.slash("desfazer")
    assert await health(table) == (6, 6)


async def test_a_new_maximum_keeps_the_wounds_and_fells_nobody(table, other):
    await table.gm.slash("dano", alvo="Ana", pontos=2)
    await table.ana.slash("ficha editar", pv=10)
    assert await everywhere(table, other) == ("8/10", 8, 8)
    await table.admin.slash("traco criar", nome="Rijo", pv=2)
    await table.ana.slash("ficha editar", tracos="Rijo")
    await table.admin.slash("traco editar", nome="Rijo", pv=5)
    await other.slash("dano", alvo="Ana", pontos=1)
    assert await everywhere(table, other) == ("12/15", 12, 12)
    await table.ana.slash("ficha editar", pv=2, tracos="-")
    assert await everywhere(table, other) == ("1/2", 1, 1)


async def test_a_granted_power_reaches_another_fight_by_its_button_and_an_undo_takes_it_back(table, other):
    given = await table.admin.at(other.channel).slash("poder dar", nome="Benzedura", alvo="Ana")
    assert "Benzedura" in await powers_of(table, other.channel) and "Benzedura" not in await powers_of(table)
    await table.admin.at(other.channel).press(given.messages[-1], "Atualizar no combate")
    assert "Benzedura" in await powers_of(table)
    await other.slash("desfazer")
    assert (await sheet(table)).entry.powers == ("Laço de cipó",)


async def test_undoing_the_grant_of_a_power_that_the_sheet_already_listed_leaves_it_there(table, other):
    await table.ana.slash("ficha editar", poderes="Benzedura, Laço de cipó")
    await table.gm.slash("poder dar", nome="Benzedura", alvo="Ana")
    await table.gm.slash("desfazer")
    assert (await sheet(table)).entry.powers == ("Benzedura", "Laço de cipó")


async def test_a_gift_undone_after_its_receiver_passed_it_on_and_was_erased_is_not_doubled(sqlite_table):
    table, caio = sqlite_table, sqlite_table.person("Caio")
    for person, name in ((table.ana, "Ana"), (table.bia, "Bia"), (caio, "Caio")):
        await person.slash("ficha criar", nome=name)
    await table.ana.slash("bolsa", itens="5 PO")
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("proximo")
    await table.ana.slash("dar", itens="5 PO", alvo="Bia")
    await table.gm.slash("combate encerrar")
    await table.bia.slash("dar", itens="5 PO", alvo="Caio")
    await table.bia.press(await table.bia.slash("esquecer eu"), "Apagar")

    await table.gm.slash("desfazer")
    assert "bolsa" in await table.gm.slash("desfazer")
    assert (await bag(table), await bag(table, "Caio")) == ({}, {"PO": 5})


async def test_a_prefetched_fight_is_read_again_after_a_write_to_one_of_its_sheets(table, other):
    channels = [table.channel.id, other.channel.id]
    async with table.env.bot.database.writing(table.guild.id) as db:
        stored = await sheets.by_id(db, 1)
        await fights.prefetch(db, channels, [0])
        assert set(db.prefetched) == set(channels)
        command = characters.Command(db, Author(1, 1), EntryCache(db))
        hurt = characters.Update(stored.id, stored.owner, stored.state, stored.state.but(hp=1), False)
        await characters.write(command, [hurt])
        assert [(await fights.latest(db, channel))[0].fight.combatants[0].hp for channel in channels] == [
            1,
            1,
        ]


async def test_wounds_from_two_fights_in_one_commit_both_count(table, other):
    transactions = []

    async def wound(db, channel, interaction):
        transactions.append(db)
        stored, _logged = await fights.latest(db, channel)
        fight, events = apply(stored.fight, Damage((stored.fight.active,), 2), RandomDice(0))
        command = characters.Command(db, Author(1, channel), EntryCache(db))
        after, _lines = await characters.after_step(command, stored, fight, events)
        await fights.change(db, stored, after, events, interaction)

    jobs = [
        table.env.bot.writer.run(table.guild.id, channel, partial(wound, channel=channel, interaction=number))
        for number, channel in enumerate((table.channel.id, other.channel.id), 1)
    ]
    await asyncio.gather(*jobs)
    assert transactions[0] is transactions[1] and await everywhere(table, other) == ("2/6", 2, 2)


async def test_whoever_falls_elsewhere_loses_the_turn_and_the_next_player_is_called(table, other):
    await table.bia.slash("iniciativa", FIRST)
    pings = len(table.pinged())
    await other.slash("dano", alvo="Ana", pontos=1)
    assert len(table.pinged()) == pings
    await other.slash("dano", alvo="Ana", pontos=5)
    await table.env.advance_time(1)
    assert [table.bia.member.id] in table.pinged()[pings:]
    await other.slash("desfazer")
    assert await table.get("Ana") == 5
    await table.refused(table.ana.slash("focar"))
    assert not (await table.bia.slash("focar")).private


async def test_a_fight_in_which_nobody_stood_goes_on_after_healing_from_elsewhere(table, other):
    await table.gm.slash("dano", alvo="todos", pontos=20)
    await other.slash("curar", alvo="Ana", pontos=1)
    assert not (await table.gm.slash("proximo")).private
    assert await table.pointer() == (2, "Ana", 2)


async def test_leaving_and_returning_refill_nothing_and_the_end_refills_those_who_left(table):
    await table.ana.slash("ficha criar", nome="Ana", poderes="Laço de cipó")
    await table.admin.slash("condicao", alvo="Ana", nome="Susto")
    await table.duel()
    await table.gm.slash("dano", alvo="Ana", pontos=5)
    await table.ana.slash("usar", [5, 1], poder="Laço")
    await table.ana.slash("combate remover", quem="Ana")
    await table.ana.slash("descansar", horas=1)
    returned = await table.ana.slash("iniciativa")
    assert "2/6" in returned and "(0/1)" in returned
    await table.ana.slash("combate remover", quem="Ana")
    await table.admin.at(await table.thread()).slash("condicao", alvo="Ana", nome="Sorte")

    await table.gm.slash("combate encerrar")
    card = await table.ana.slash("ficha ver")
    assert "(1/1)" in card and "Susto" not in card and "Sorte" in card
    await table.gm.slash("desfazer")
    card = await table.ana.slash("ficha ver")
    assert "(0/1)" in card and "Susto" in card and "2/6" in card


async def test_undoing_a_use_after_a_rest_gives_no_extra_one(table):
    await table.ana.slash("ficha criar", nome="Ana", poderes="Laço de cipó")
    await table.duel()
    await table.ana.slash("usar", [5, 1], poder="Laço")
    await table.ana.slash("combate remover", quem="Ana")
    await table.ana.slash("descansar")
    await table.gm.slash("desfazer")
    await table.gm.slash("desfazer")
    assert "Laço de cipó (1/1)" in await table.ana.slash("ficha ver")


async def test_a_character_whose_sheet_is_deleted_fights_on(table, other):
    await table.ana.slash("ficha apagar", nome="Ana")
    await table.gm.slash("dano", alvo="Ana", pontos=2)
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await table.gm.slash("desfazer")
    assert await table.get("Ana") == 4 and "fighters" not in await table.rows()


async def fill_bag(table, *items):
    async with table.env.bot.database.writing(table.guild.id) as db:
        stored = await sheets.by_id(db, 1)
        state = CharacterState(4, 6, (), items, stored.state.conditions)
        command = characters.Command(db, Author(1, 1), EntryCache(db))
        await characters.between_fights(
            command, 1, [characters.Update.of(stored, state)], Heading(), command.author, {}
        )
        await db.flush()


async def test_the_whole_state_travels_in_an_export_and_goes_with_its_owner(table, other):
    await table.gm.slash("condicao", alvo="Ana", nome="Febre", efeito="desvantagem", ate="removida")
    await fill_bag(table, Item("PO", 35), Item("Durindana", 1, granted=True))
    exported = await (await table.admin.slash("campanha exportar")).file()
    (saved,) = json.loads(exported)["fichas"]
    assert (saved["bolsa"], saved["dados_pelo_mestre"]) == ({"PO": 35, "Durindana": 1}, ["Durindana"])
    assert saved["condicoes"] == [{"nome": "Febre", "efeito": "desvantagem", "ate": "removida"}]

    admin = table.other_server()
    await admin.slash("campanha importar", arquivo=("campanha.json", exported))
    assert json.loads(await (await admin.slash("campanha exportar")).file())["fichas"] == [saved]
    await admin.press(await admin.slash("esquecer servidor"), "Apagar")

    await other.slash("combate encerrar")
    await table.ana.press(await table.ana.slash("esquecer eu"), "Apagar")
    assert "Durindana" not in str(await table.rows())


async def test_a_bag_counts_towards_the_size_of_the_campaign(sqlite_table, monkeypatch):
    table = sqlite_table
    await table.ana.slash("ficha criar", nome="Ana")
    async with table.env.bot.database.reading() as db:
        used = await size.held(db, 1)
    monkeypatch.setattr(size, "MAX_CONTENT", used + 30)
    await fill_bag(table, Item("PO", 1))
    with pytest.raises(Problem, match="MB"):
        await fill_bag(table, Item("PO", 1), Item("um nome bem mais comprido", 1))


async def test_loot_from_an_admin_counts_for_at_least_what_it_adds_to_an_export(table):
    async def sizes():
        exported = await (await table.admin.slash("campanha exportar")).file()
        async with table.env.bot.database.reading() as db:
            return await size.held(db, 1), len(exported)

    await table.ana.slash("ficha criar", nome="Ana")
    counted, exported = await sizes()
    await table.admin.slash("dar", itens=", ".join(letter * 50 for letter in "abcd"), alvo="Ana")
    counted_after, exported_after = await sizes()
    assert counted_after - counted >= exported_after - exported > 400
