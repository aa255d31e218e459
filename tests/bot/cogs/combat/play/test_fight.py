from tests.bot.table import FIRST


async def test_the_chapters_fight_plays_to_the_end_through_a_restart(table):
    await table.gm.slash("combate iniciar", inimigos="2 cultistas")
    joined = await table.ana.slash("iniciativa", FIRST)
    assert "6/6 PV" in joined and "Especialista (3d6): Espada longa" in joined and "/ficha ver" in joined
    assert "Vez de **Ana**" in await table.gm.slash("proximo")

    hit = await table.ana.slash("atacar", [3, 5, 6], alvo="cultista 1")
    for shown in (
        "3 · **5**✓ · **6**✓",
        "3d6 (Especialista)",
        "**2 de dano**\n-# 2 × 1",
        "**Cultista 1** cai",
    ):
        assert shown in hit
    assert "-# 1 Ação" in hit and not hit.private

    await table.restart()
    await table.ana.slash("proximo")
    assert "erra" in await table.gm.slash("atacar", [2])
    await table.gm.slash("proximo")
    assert await table.pointer() == (2, "Ana", 2)

    assert "Não resta inimigo de pé" in await table.ana.slash("atacar", [6, 6, 6])
    assert (await table.state())["phase"] == "fighting"
    closing = await table.gm.slash("combate encerrar")
    assert "Vitória" in closing and "causou 5, sofreu 0" in closing and "2 Rodadas" in closing
    assert (await table.state())["phase"] == "ended"
