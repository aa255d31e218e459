from tests.bot.table import FIRST, LAST


async def test_without_a_fight_initiative_privately_offers_to_open_one(table):
    offer = await table.ana.slash("iniciativa")
    assert offer.private and "Você não tem ficha" in await table.ana.slash("ficha ver")
    await table.ana.press(offer, "Abrir um combate")
    assert table.ana.newest.id == table.live.id and not offer.labels
    assert "Chega um inimigo" in await table.ana.slash("inimigo adicionar", nome="Ogro")
    assert "já tem um combate" in await table.refused(table.ana.slash("combate iniciar"))


async def test_a_newcomer_masters_the_weapon_named_and_a_veteran_only_holds_it(table):
    await table.bia.slash("ficha criar", nome="Bruna", pv=8, especialista="adaga")
    await table.gather([])
    assert "Especialista (3d6): Arco" in await table.ana.slash("iniciativa", LAST, arma="arco")
    joined = await table.bia.slash("iniciativa", [1, 1, 6], arma="besta", modo="vantagem")
    for shown in ("8/8 PV", "Em punho: Besta", "Especialista (3d6): Adaga", "Vantagem"):
        assert shown in joined
    assert await table.names() == ["Bruna", "Alvo", "Ana"]


async def test_a_player_has_one_character_and_a_character_one_roll(table):
    await table.gather([(table.ana, LAST)])
    await table.ana.slash("ficha criar", nome="Outra")
    assert "já está neste combate" in await table.refused(table.ana.slash("iniciativa"))
    assert "Mestre" in await table.refused(table.bia.slash("combate remover", quem="Ana"))
    assert "sai do combate" in await table.ana.slash("combate remover", quem="Ana")
    assert "volta e age depois" in await table.ana.slash("iniciativa", quem="Ana")


async def test_only_the_gm_joins_for_someone_else_who_then_plays_the_character(table):
    await table.ana.slash("ficha criar", nome="Lia")
    await table.duel()
    await table.gm.slash("combate encerrar")
    await table.gather([])
    assert "/campanha mestre" in await table.refused(table.bia.slash("iniciativa", quem="Lia"))
    await table.gm.slash("iniciativa", FIRST, quem="lia")
    await table.gm.slash("proximo")
    assert "**Lia** foca" in await table.ana.slash("focar")


async def test_a_player_who_was_handed_others_still_joins_with_their_own(table):
    await table.gather([(table.ana, FIRST)])
    await table.gm.slash("inimigo adicionar", FIRST, nome="Lobo", aliado=True)
    for handed in ("Ana", "Lobo"):
        await table.gm.slash("combate editar", quem=handed, jogador=table.bia)
    await table.bia.slash("iniciativa", FIRST)
    await table.gm.slash("proximo")

    assert "personagem neste combate" in await table.refused(table.ana.slash("focar"))
    for name in ("Ana", "Lobo", "Bia"):
        assert f"**{name}** foca" in await table.bia.slash("focar")
        await table.bia.slash("desviar")


async def test_namesakes_get_sheets_of_their_own(table):
    await table.gather([(table.ana, FIRST), (table.person("ANA"), FIRST), (table.person("Alvo"), LAST)])
    assert await table.names() == ["Ana", "ANA 2", "Alvo", "Alvo 2"]
