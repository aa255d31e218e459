from tests.bot.table import parts_of


async def position(table):
    return {key: value for key, value in (await table.state()).items() if key != "log"}


async def test_undo_restores_the_position_in_public_and_stays_in_the_log(table):
    await table.duel()
    await table.ana.slash("focar")
    before = await position(table)
    await table.ana.slash("atacar", [4, 5, 6])
    undone = await table.gm.slash("desfazer")
    assert not undone.private and "~~⚔️ Ana ataca **Alvo**" in undone
    assert await position(table) == before
    assert "*(desfeito)*\n~~⚔️ Ana" in await table.ana.slash("combate registro")
    assert [step["step"] for step in (await table.state())["log"] if step["undone"]] == [6]


async def test_undo_goes_fifty_steps_back_and_no_further(table):
    await table.duel(pv=100)
    for _ in range(52):
        await table.gm.slash("dano", alvo="Alvo", pontos=1)
    for _ in range(50):
        await table.gm.slash("desfazer")
    assert await table.get("Alvo") == 98
    assert "50 jogadas" in await table.refused(table.gm.slash("desfazer"))


async def test_undoing_the_end_reopens_the_fight_and_keeps_the_wounds(table):
    await table.duel()
    await table.gm.slash("dano", alvo="Ana", pontos=4)
    await table.gm.slash("combate encerrar", motivo="fuga")
    assert "2/6 PV" in await table.ana.slash("ficha ver")
    await table.gm.tap("Desfazer")
    assert await table.pointer() == (1, "Ana", 2) and "2/6 PV" in await table.ana.slash("ficha ver")
    await table.gm.slash("desfazer")
    await table.ana.tap("Focar")
    await table.gm.slash("combate encerrar")
    assert "6/6 PV" in await table.ana.slash("ficha ver")

    await table.gm.slash("combate iniciar")
    assert "nada para desfazer" in await table.refused(table.gm.slash("desfazer"))


async def test_the_button_of_an_undone_arrival_does_not_hit_whoever_arrives_next(table):
    await table.duel(quantidade=2)
    await table.gm.slash("inimigo adicionar", nome="Saci", pv=5)
    picker = (await table.ana.slash("atacar")).message
    saci = next(part for part in parts_of(picker) if "Saci" in part["label"])
    await table.gm.slash("desfazer")
    await table.gm.slash("inimigo adicionar", nome="Curupira", pv=5)

    await table.refused(table.ana.press_even_if_gone(picker, saci))

    assert await table.get("Curupira") == 5
