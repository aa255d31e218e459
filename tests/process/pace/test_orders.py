"""Orders, band pings and outages, on the real clock."""

import asyncio
import json
import time

from tests.loopback.people import Person
from tests.loopback.table import Table
from tests.loopback.waiting import until
from tests.process.support import on_one_loop

pytestmark = on_one_loop


async def waiting_table(bot, targets=1):
    """Round 1 with the enemies up, and then Ana and Bia."""
    table = Table.at(bot)
    bia = Person(bot.discord, table.gm.channel, "Bia")
    await table.gm.slash("combate iniciar")
    await table.gm.slash("inimigo adicionar", nome="Alvo", pv=999, quantidade=targets)
    for player in (table.ana, bia):
        await player.slash("iniciativa")
    await table.gm.slash("combate editar", quem="personagens", ordem="depois", pv=99)
    await table.gm.slash("proximo")
    return table, bia


async def order(player, command, **options):
    assert not (await player.slash(command, **options)).public
    return await player.tap("Deixar para a minha vez")


async def logged(table):
    state = json.loads(await table.admin.download("combate exportar", formato="json"))
    return [event["kind"] for step in state["log"] for event in step["events"] if event.get("who") == "Ana"]


def last_text(person):
    return json.dumps(person.sees()[-1], ensure_ascii=False)


def pinged(table):
    return table.gm.sees()[-1]["content"] or ""


async def test_orders_outlive_a_restart_and_play_as_steps_that_stay_undone(launch):
    bot = await launch()
    table, bia = await waiting_table(bot)
    await order(table.ana, "focar")
    await order(table.ana, "atacar", descricao="pelas costas")
    await order(table.ana, "desviar")
    assert "Turno inteiro" in last_text(table.ana) and "pelas costas" not in json.dumps(table.gm.sees())
    await bot.stop()
    await bot.start()

    await table.gm.slash("inimigo atacar")

    await until(lambda: bia.id in pinged(table))
    assert (await logged(table))[-4:] == ["focused", "ordered", "attacked", "ordered"]
    assert "pelas costas" in last_text(bia)
    await table.gm.slash("desfazer")
    await table.gm.slash("dano", alvo="Alvo", pontos=1)
    await asyncio.sleep(1)
    assert (await logged(table)).count("attacked") == 1


async def test_an_order_is_picked_and_one_that_became_illegal_is_dropped_with_the_rest(launch):
    table, _bia = await waiting_table(await launch(), targets=2)
    await order(table.ana, "atacar")
    await table.ana.tap("Alvo 2")
    await order(table.ana, "focar")
    assert "Atacar · Alvo 2" in last_text(table.ana)
    await table.gm.slash("dano", alvo="Alvo 2", pontos=999)

    await table.gm.slash("inimigo atacar")

    await until(lambda: table.ana.id in pinged(table))
    assert "2 Ações" in last_text(table.ana) and not {"attacked", "focused"} & set(await logged(table))


async def test_more_shows_and_cancels_orders_and_erasure_takes_them(launch):
    table, bia = await waiting_table(await launch())
    await order(table.ana, "acao", descricao="acendo a tocha")
    await order(bia, "acao", descricao="grito")
    await table.gm.slash("combate painel")
    assert "acendo a tocha" in (await table.ana.tap("Mais")).text
    await table.ana.tap("Cancelar ordens")
    await bia.press("peleja:forget-me")
    await table.gm.slash("inimigo atacar")
    await asyncio.sleep(1)
    assert table.ana.id in pinged(table) and "acted" not in await logged(table)


async def test_with_a_pace_a_bands_call_pings_all_its_players(launch):
    table, bia = await waiting_table(await launch())
    await table.admin.slash("campanha ritmo", lembrete="1h")
    await table.gm.slash("inimigo atacar")
    assert table.ana.id in pinged(table) and bia.id in pinged(table)


async def test_during_initiative_the_reminder_calls_the_gm_and_the_missing_players(launch):
    table, bia = await waiting_table(await launch())
    await table.gm.slash("combate encerrar")
    await table.gm.slash("combate iniciar", inimigos="ogro")
    await table.ana.slash("iniciativa")
    await table.admin.slash("campanha ritmo", lembrete="5s")
    await until(lambda: "⏰" in pinged(table) and bia.id in pinged(table))
    assert table.gm.id in pinged(table) and table.ana.id not in pinged(table)


async def test_a_deadline_that_came_due_in_a_downtime_starts_afresh_with_one_call(launch):
    bot = await launch()
    table, _bia = await waiting_table(bot)
    await table.gm.slash("inimigo atacar")
    await table.admin.slash("campanha ritmo", lembrete="5s", prazo="8s")
    due = time.time() + 8
    await bot.stop()
    await asyncio.sleep(due - time.time() + 0.5)
    seen = len(table.gm.sees())

    await bot.start()

    await until(lambda: table.ana.id in pinged(table))
    assert len(table.gm.sees()) == seen + 1 and "turn_ended" not in await logged(table)
