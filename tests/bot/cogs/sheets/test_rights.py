"""Who runs a character, and the secrets that stay with admins."""

import pytest

from tests.bot.characters import after_a_fight, bag, health, second_fight, sheet, unchanged
from tests.bot.table import FIRST, text_of

ON_ANA = [
    ("dano", [], {"alvo": "Ana", "pontos": 1}),
    ("curar", [], {"alvo": "Ana", "pontos": 1}),
    ("condicao", [], {"alvo": "Ana", "nome": "Febre"}),
    ("defesa", [1, 1], {"alvo": "Ana", "dano": 1}),
    ("poder dar", [], {"alvo": "Ana", "nome": "Benzedura"}),
    ("dar", [], {"alvo": "Ana", "itens": "3 PO"}),
    ("bolsa", [], {"quem": "Ana", "itens": "corda"}),
    ("descansar", [], {"todos": True}),
]


async def runs_ana(table, person):
    tavern = table.guild.create_text_channel("taverna")
    return not (await person.at(tavern).slash("condicao", alvo="Ana", nome="Susto")).private


async def test_the_usual_gm_does_between_fights_what_a_stranger_may_not(table):
    await after_a_fight(table)
    for command, dice, options in ON_ANA:
        before = await sheet(table)
        assert "/campanha mestre" in await unchanged(table, table.bia.slash(command, **options))
        done = await table.gm.slash(command, dice, **options)
        after = await sheet(table)
        assert not done.private and "Desfazer" in done.labels and after != before, command


async def test_a_group_means_those_whom_the_caller_runs(sqlite_table):
    table = sqlite_table
    await after_a_fight(table)
    await table.person("Caio").slash("ficha criar", nome="Caio")
    await table.admin.slash("dano", alvo="todos", pontos=1)
    await table.gm.slash("dar", alvo="personagens", itens="2 PO")
    await table.gm.slash("descansar", todos=True)
    assert (await bag(table, "Bia"), await health(table, "Bia")) == ({"PO": 2}, (6, 6))
    assert (await bag(table, "Caio"), await health(table, "Caio")) == ({}, (5, 6))
    await unchanged(table, table.gm.slash("dano", alvo="Ana, Caio", pontos=1))


async def test_the_usual_gm_is_that_of_the_latest_fight_that_the_player_joined_or_acted_in(table):
    await table.duel()
    other = await second_fight(table, table.bia)
    await table.ana.slash("focar")
    for gm in (table.gm, other, own := await second_fight(table, table.ana, "dela")):
        await gm.slash("combate encerrar")
    assert [await runs_ana(table, gm) for gm in (table.gm, other, own)] == [True, False, False]


async def test_being_brought_in_and_played_by_others_changes_no_usual_gm(sqlite_table):
    table = sqlite_table
    await after_a_fight(table)
    await table.bia.slash("combate iniciar", inimigos="ogro")
    await table.admin.slash("iniciativa", FIRST, quem="Ana")
    await table.bia.slash("proximo")
    await table.bia.slash("focar", quem="Ana")
    assert (await runs_ana(table, table.gm), await runs_ana(table, table.bia)) == (False, True)
    await table.bia.slash("combate encerrar")
    assert (await runs_ana(table, table.gm), await runs_ana(table, table.bia)) == (True, False)


async def test_naming_a_gm_ends_the_usual_ones_rights_and_their_reopening(sqlite_table):
    table = sqlite_table
    await after_a_fight(table)
    await table.admin.slash("campanha mestre", membro=table.bia)
    assert not await runs_ana(table, table.gm)
    assert "abrem combates" in await table.refused(table.gm.slash("desfazer"))
    assert not (await table.bia.slash("desfazer")).private


async def test_a_stranger_brings_nobody_in_but_may_call_the_players(table):
    await table.ana.slash("ficha criar", nome="Ana")
    await table.bia.slash("combate iniciar")
    assert "/campanha mestre" in await unchanged(table, table.bia.slash("iniciativa", quem="Ana"))
    call = await table.bia.slash("iniciativa", quem="personagens")
    assert await table.names() == [] and table.pinged()[-1] == [table.ana.member.id]
    await table.ana.press(call, "Iniciativa", FIRST)
    assert await table.names() == ["Ana"]


async def test_the_usual_gm_brings_the_party_into_the_next_fight(sqlite_table):
    table = sqlite_table
    await after_a_fight(table)
    await table.gm.slash("combate iniciar")
    await table.gm.slash("iniciativa", [*FIRST, *FIRST], quem="personagens")
    await table.gm.slash("dano", alvo="Bia", pontos=2)
    assert await health(table, "Bia") == (4, 6)


async def test_resting_everyone_passes_over_those_in_any_open_fight(table):
    await table.bia.slash("ficha criar", nome="Bia")
    await table.duel()
    tavern = table.admin.at(table.guild.create_text_channel("taverna"))
    await tavern.slash("dano", alvo="todos", pontos=2)
    assert "não descansa: **Ana**" in await tavern.slash("descansar", todos=True)
    assert (await health(table), await health(table, "Bia")) == ((4, 6), (6, 6))


@pytest.fixture
async def secret(sqlite_table):
    """A table after a fight, whose campaign has a secret potion and a secret weapon."""
    table = sqlite_table
    await after_a_fight(table)
    await table.admin.slash("poder criar", nome="Elixir", cura=6, usos=1, recarga="nunca", so_mestre=True)
    await table.admin.slash("arma criar", nome="Durindana", grupo="leve", so_mestre=True)
    return table


def is_discreet(answer):
    """Whether the public reply is a message of its own, from which the command's options cannot be read."""
    response = answer.result.response
    return not answer.private and (response is None or response.ephemeral)


@pytest.mark.parametrize("in_fight", [False, True])
async def test_a_gm_who_is_no_admin_cannot_hand_out_or_multiply_a_secret(secret, in_fight):
    table = secret
    await table.admin.slash("dar", itens="Elixir", alvo="Ana")
    if in_fight:
        await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
        await table.gm.slash("proximo")
    assert "Elixir" not in str(await table.gm.suggest("poder dar", "nome"))
    for person, command, options in [
        (table.gm, "poder dar", {"nome": "Elixir", "alvo": "Bia"}),
        (table.gm, "dar", {"itens": "Elixir", "alvo": "Ana"}),
        (table.gm, "dar", {"itens": "Elixir", "alvo": "Bia", "quem": "Ana"}),
        (table.gm, "bolsa", {"itens": "9 elixires", "quem": "Ana"}),
        (table.ana, "bolsa", {"itens": "Elixir"}),
        (table.bia, "ficha editar", {"poderes": "Elixir"}),
    ]:
        await unchanged(table, person.slash(command, **options))
    await table.gm.slash("dar", itens="9 Elixir", alvo="Bia")
    await unchanged(table, table.bia.slash("usar", poder="Elixir"))
    await unchanged(table, table.bia.slash("dar", itens="Elixir", alvo="Ana"))
    await table.admin.slash("dar", itens="Elixir", alvo="Bia")
    assert (await bag(table), await bag(table, "Bia")) == ({"Elixir": 1}, {"Elixir": 1})


@pytest.mark.parametrize("in_fight", [False, True])
async def test_no_public_message_names_a_secret_item(secret, in_fight):
    table = secret
    if in_fight:
        await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
        await table.gm.slash("proximo")
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    for person, command, options in [
        (table.admin, "dar", {"itens": "Durindana", "alvo": "Ana"}),
        (table.admin, "poder dar", {"nome": "Elixir", "alvo": "Ana", "usos": 2}),
        (table.ana, "usar", {"poder": "Elixir", "alvo": "Ana"}),
        (table.ana, "dar", {"itens": "Elixir", "alvo": "Bia"}),
        (table.ana, "bolsa", {"itens": "-Durindana"}),
    ]:
        answer = await person.slash(command, **options)
        assert "item secreto" in answer and is_discreet(answer), answer
    assert "item secreto" in await table.ana.slash("desfazer")
    seen = [await table.gm.slash("bolsa", quem="Ana"), await table.gm.slash("ficha ver", nome="Bia")]
    texts = [*map(text_of, table.channel.history(viewer=table.gm.member)), *(answer.text for answer in seen)]
    texts.append((await (await table.gm.slash("combate exportar", formato="json")).file()).decode())
    assert not [text for text in texts if "Elixir" in text or "Durindana" in text]


async def test_no_attack_names_the_secret_item_that_adds_to_it_or_absorbs_it(secret):
    table, hidden = secret, {"so_mestre": True}
    await table.admin.slash("poder criar", nome="Relíquia", teste="ataque", dano=2, **hidden)
    await table.admin.slash(
        "poder criar", nome="Patuá", gatilho="ao_ser_acertado", absorve=1, condicao="Azar", **hidden
    )
    await table.admin.slash("dar", itens="Relíquia, Patuá", alvo="Ana")
    await table.duel()
    assert "+ 2 (um item secreto)" in await table.ana.slash("usar", [5, 1, 1], poder="Relíquia")
    struck = await table.gm.slash("atacar", [5, 5], quem="Alvo", alvo="Ana", livre=True)
    assert "reage com um item secreto" in struck and "− 1 (um item secreto)" in struck and "Azar" in struck
    log = (await (await table.gm.slash("combate exportar", formato="json")).file()).decode()
    assert not [name for name in ("Relíquia", "Patuá") if name in log or name in struck]


async def test_opening_a_fight_shows_no_secret_weapon(secret):
    table = secret
    await table.duel()
    offered = [await table.gm.suggest(command, "arma") for command in ("atacar", "inimigo adicionar")]
    assert "Durindana" not in str(offered) and "Adaga" in str(offered)
    await unchanged(table, table.gm.slash("combate editar", quem="Ana", arma="Durindana"))


async def test_only_an_admin_puts_a_characters_secret_weapon_in_another_hand(secret):
    table, both = secret, {"quem": "Ana, Alvo", "arma": "Durindana"}
    await table.admin.slash("ficha editar", nome="Ana", arma="Durindana")
    await table.duel()
    assert "admin" in await unchanged(table, table.gm.slash("combate editar", **both))
    await table.admin.slash("combate editar", **both)
    assert await table.get("Alvo", "weapon") == "Durindana"
