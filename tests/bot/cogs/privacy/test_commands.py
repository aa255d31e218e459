import asyncio

from bot.cogs.privacy import forgetting
from bot.interactions.delivery.posting import InteractionToken
from bot.storage.maintenance import erasure
from tests.bot.table import FIRST, text_of


async def forget(person, whom="eu"):
    return await person.press(await person.slash(f"esquecer {whom}"), "Apagar")


async def traces(table, *texts):
    """The tables that still hold any of the texts."""
    rows = await table.rows()
    return {name for name in rows for text in texts if str(text).lower() in str(rows[name]).lower()}


async def test_a_player_erases_their_sheets_names_words_and_rolls_and_nobody_elses(table):
    zuleica = table.person("Zuleica")
    await table.admin.slash("campanha mestre", membro=zuleica)
    await table.admin.slash("campanha mestre", membro=table.gm)
    await table.gather([(zuleica, FIRST), (table.bia, FIRST)])
    await table.gm.slash("proximo")
    await zuleica.slash("atacar", [5, 1, 1], descricao="meu segredo")
    await table.gm.slash("combate editar", quem="Zuleica", nome="Zuzu")
    await zuleica.press(await zuleica.slash("teste", [1, 1], secreto=True), "Mostrar")
    marks = (zuleica.member.id, "Zuleica", "Zuzu", "meu segredo")

    asked = await zuleica.slash("esquecer eu")
    assert asked.private
    assert await traces(table, *marks) == {
        "campaigns",
        "sheets",
        "fights",
        "log",
        "snapshots",
        "secrets",
        "players",
    }
    assert "Dados apagados" in await zuleica.press(asked, "Apagar")
    assert await traces(table, *marks) == set()
    assert "Zuzu" not in text_of(table.live) and "**Bia**" in await table.bia.slash("ficha ver")
    assert await table.pointer() == (1, "Bia", 2)


async def test_a_gm_who_erases_themselves_leaves_a_fight_that_an_admin_can_take(table):
    await table.duel()
    await forget(table.gm)
    assert await traces(table, table.gm.member.id) == set()
    await table.admin.slash("combate mestre", membro=table.bia)
    assert "**Alvo** foca" in await table.bia.slash("focar", livre=True)


async def test_a_manager_erases_their_server_and_no_other(table):
    stranger = table.other_server()
    await table.ana.visiting(stranger).slash("ficha criar", nome="Lia")
    await stranger.slash("combate iniciar", inimigos="ogro")
    theirs = await table.rows()

    await table.admin.slash("campanha criar", nome="Sertão")
    await table.admin.slash("campanha mestre", membro=table.gm)
    await table.duel()
    await table.ana.press(await table.ana.slash("teste", [1, 1], secreto=True), "Mostrar")
    await forget(table.ana)
    assert "Gerenciar servidor" in await table.gm.slash("esquecer servidor")
    assert "Dados apagados" in await forget(table.admin, "servidor")
    assert await table.rows() == theirs
    assert not (await table.ana.slash("combate iniciar")).private


async def test_erasure_reaches_a_character_whose_joining_was_undone(table):
    zuleica = table.person("Zuleica")
    await table.gather([(zuleica, FIRST)])
    await table.gm.slash("desfazer")
    await forget(zuleica)
    assert await traces(table, zuleica.member.id, "Zuleica") == set()


async def test_erasure_reaches_someone_who_only_ran_or_played_a_part_for_a_while(table):
    zuleica = table.person("Zuleica")
    await table.duel()
    for person in (zuleica, table.bia):
        await table.admin.slash("combate mestre", membro=person)
        await table.admin.slash("combate editar", quem="Alvo", jogador=person)
    await forget(zuleica)
    assert await traces(table, zuleica.member.id, "Zuleica") == set()


async def test_whoever_erases_their_data_leaves_the_fight_and_its_undo_stays_usable(table, monkeypatch):
    monkeypatch.setattr(erasure, "CHARACTERS_AT_A_TIME", 1)
    await table.gather([(table.bia, FIRST), (table.ana, FIRST)])
    await table.gm.slash("proximo")
    await table.gm.slash("dano", alvo="personagens", pontos=3)
    await table.bia.slash("focar")

    await table.bia.press(await table.bia.slash("esquecer eu"), "Apagar")

    assert await table.names() == ["Ana", "Alvo"] and await table.pointer() == (1, "Ana", 2)
    assert "Bia" not in str(await table.rows()) and str(table.bia.member.id) not in str(await table.rows())
    await table.gm.slash("desfazer")
    await table.gm.slash("desfazer")
    assert await table.names() == ["Ana", "Alvo"] and await table.get("Ana") == 6


async def test_the_next_player_is_called_only_if_the_erasure_gave_them_the_turn(table):
    caio = table.person("Caio")
    await table.gather([(table.ana, FIRST), (table.bia, FIRST), (caio, FIRST)])
    await table.gm.slash("proximo")

    def calls():
        return [m.content for m in table.channel.history() if m.content.startswith("⏰")]

    await forget(caio)
    assert calls() == []
    await forget(table.ana)
    assert len(calls()) == 1 and f"<@{table.bia.member.id}>, sua vez" in calls()[0]


async def test_an_erasure_that_outlasts_its_token_says_so_and_goes_on(sqlite_table, monkeypatch):
    table, erase = sqlite_table, erasure.erase_from_fights
    await table.duel()

    async def erase_slowly(*args):
        await asyncio.sleep(1)
        async for done in erase(*args):
            yield done

    monkeypatch.setattr(erasure, "erase_from_fights", erase_slowly)
    monkeypatch.setattr(forgetting, "FEW_FIGHTS", 0)
    monkeypatch.setattr(InteractionToken, "__bool__", lambda _token: False)

    assert "Ainda estou apagando" in await forget(table.ana)
    assert await traces(table, table.ana.member.id) == set()
