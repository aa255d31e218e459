"""Orders that the rules allow in the fight, but that the sheet or the bag has made illegal."""

from tests.bot.characters import second_fight
from tests.bot.table import FIRST
from tests.loopback.waiting import until


async def start_with_the_enemies(table):
    await table.gm.slash("combate editar", quem="personagens", ordem="depois")
    await table.gm.slash("proximo")


async def assert_dropped_when_ana_is_up(table):
    await table.gm.slash("proximo")
    await until(lambda: "📝" in table.board)
    assert table.pinged()[-1] == [table.ana.member.id]
    assert await table.pointer() == (1, "Ana", 2) and "orders" not in await table.rows()


async def test_an_order_is_dropped_if_its_use_was_spent_in_another_fight(table):
    await table.admin.slash("poder criar", nome="Luz", condicao="Luz", usos=1)
    await table.ana.slash("ficha criar", nome="Ana", poderes="Luz")
    await table.gather([(table.ana, FIRST)])
    await start_with_the_enemies(table)
    await table.ana.press(await table.ana.slash("usar", poder="Luz", alvo="Ana"), "Deixar")
    other = await second_fight(table, table.gm)
    await table.ana.at(other.channel).slash("usar", poder="Luz", alvo="Ana")

    await assert_dropped_when_ana_is_up(table)


async def test_an_order_is_dropped_if_its_secret_weapon_has_left_the_bag(sqlite_table):
    table = sqlite_table
    await table.admin.slash("arma criar", nome="Durindana", grupo="leve", so_mestre=True)
    await table.ana.slash("ficha criar", nome="Ana")
    await table.admin.slash("dar", itens="Durindana", alvo="Ana")
    await table.gather([(table.ana, FIRST)])
    await start_with_the_enemies(table)
    assert "Ordens" in await table.ana.press(await table.ana.slash("sacar", arma="Durindana"), "Deixar")
    await table.ana.slash("bolsa", itens="-1 Durindana")

    await assert_dropped_when_ana_is_up(table)
