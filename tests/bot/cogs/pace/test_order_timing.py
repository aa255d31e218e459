"""Leaving orders by buttons, when they are played, and what the player is told when they are not."""

import pytest

from bot.storage import timers
from tests.bot.table import FIRST, LAST, text_of
from tests.loopback.waiting import until


@pytest.fixture
async def waiting(table):
    """Round 1 with the enemy up, and then Ana and Bia."""
    await table.gather([(table.ana, LAST), (table.bia, LAST)])
    await table.gm.slash("proximo")
    return table


async def leave(player, *labels):
    answer = await player.press(player.table.live, "Mais")
    for label in labels:
        answer = await player.press(await player.press(answer, "Deixar ordem"), label)
    return answer


async def orders_played(table, count):
    await until(lambda: sum("com antecedência" in text_of(m) for m in table.channel.history()) == count)


async def due_times(table):
    stored = await table.stored()
    async with table.env.bot.database.reading() as db:
        return await timers.due_times(db, stored.id, stored.version)


async def test_a_whole_turn_of_orders_goes_first_in_its_band_and_its_player_is_not_called(waiting):
    left = await leave(waiting.bia, "Focar", "Desviar")
    assert "Deixar ordem" not in left.labels
    earlier = len(waiting.pinged())

    await waiting.gm.slash("proximo")
    await orders_played(waiting, 2)

    assert (await waiting.get("Bia", "focused"), await waiting.get("Bia", "dodging")) == (True, True)
    assert waiting.pinged()[earlier:] == [[waiting.ana.member.id]]


async def test_part_of_a_turn_waits_for_its_place(waiting):
    await leave(waiting.bia, "Focar")

    await waiting.gm.slash("proximo")

    assert (await waiting.stored()).order_due is None
    assert waiting.pinged()[-1] == [waiting.ana.member.id]


async def test_a_form_leaves_an_order_too(waiting):
    left = await waiting.ana.fill(await leave(waiting.ana, "Outra Ação"), "acendo a tocha")

    assert left.private and "acendo a tocha" in left
    assert await waiting.pointer() == (1, "Alvo", 2)


async def test_orders_for_the_next_round_are_not_played_in_a_turn_that_an_undo_gives_back(table):
    await table.gather([(table.ana, FIRST)])
    await table.gm.slash("proximo")
    await table.ana.slash("focar")
    await table.ana.slash("desviar")
    await leave(table.ana, "Cobertura")

    for left in (1, 2):
        await table.gm.slash("desfazer")
        assert (await table.stored()).order_due is None
        assert await table.pointer() == (1, "Ana", left)
    assert table.pinged()[-1] == [table.ana.member.id]
    assert (await table.stored()).orders


async def test_undoing_an_order_calls_its_player_and_names_it(waiting):
    await leave(waiting.ana, "Focar")
    await waiting.gm.slash("proximo")
    await orders_played(waiting, 1)

    call = (await waiting.gm.slash("desfazer")).message.content

    assert all(part in call for part in (f"<@{waiting.ana.member.id}>", "Focar", "desfeita"))


async def test_dropped_orders_are_each_named_with_the_reason(waiting):
    await waiting.gm.slash("inimigo adicionar", nome="Ogro")
    await leave(waiting.ana, "Alvo", "Desviar")
    await waiting.gm.slash("dano", alvo="Alvo", pontos=99)

    await waiting.gm.slash("proximo")
    await until(lambda: "canceladas" in waiting.board)

    assert all(part in waiting.live.content for part in ("Atacar · Alvo", "Desviar", "já caiu"))
    assert await waiting.pointer() == (1, "Ana", 2)


async def test_an_order_is_dropped_when_its_character_changes_hands(waiting):
    await leave(waiting.ana, "Focar")
    await waiting.gm.slash("combate editar", quem="Ana", jogador=waiting.admin)

    await waiting.gm.slash("proximo")
    await until(lambda: "outra pessoa" in waiting.board)

    assert not await waiting.get("Ana", "focused")


async def test_someone_elses_test_does_not_restart_the_waiting_players_clock(table):
    await table.admin.slash("campanha ritmo", prazo="2d")
    await table.gather([(table.ana, FIRST), (table.bia, LAST)])
    await table.gm.slash("proximo")
    first = await due_times(table)

    await table.bia.slash("defesa", [6, 6])
    assert await due_times(table) == first != {}

    await table.ana.slash("focar")
    assert await due_times(table) != first
