"""**More…** holds what the person who pressed it can do now."""

from bot.cogs.combat.core import buttons
from bot.cogs.combat.views import menu
from tests.bot.table import FIRST, LAST, parts_of

FOR_ANYONE = ["Painel", "Registro"]
FOR_THE_GM = ["Próximo", "Encerrar", "Mestre", "Pôr inimigos", "Fuga ou rendição", "Desfazer", *FOR_ANYONE]


async def more(person):
    reply = await person.press(person.table.live, "Mais")
    assert reply.private
    return reply


async def ana_then_bia(table, **enemy):
    await table.gather([(table.ana, FIRST), (table.bia, LAST)], **enemy)
    await table.gm.slash("proximo")


async def test_each_person_gets_their_own_menu(table):
    await ana_then_bia(table)
    up, waiting, gm = await more(table.ana), await more(table.bia), await more(table.gm)

    assert {"Atacar", "Cobertura", "Fugir", "Terminar Turno", *FOR_ANYONE} <= set(up.labels)
    assert not {"Iniciativa", "Próximo", "Encerrar", "Desfazer"} & set(up.labels)
    assert waiting.labels == ["Deixar ordem", "Teste de Defesa", *FOR_ANYONE]
    assert (await more(table.person("Caio"))).labels == ["Iniciativa", *FOR_ANYONE]
    assert gm.labels == FOR_THE_GM and "Vez de **Ana**" in gm and "**Alvo**" not in gm
    assert "20/20" in gm and "20/20" not in up and "20/20" not in waiting


async def test_on_an_enemys_turn_the_gm_also_gets_its_actions(sqlite_table):
    table = sqlite_table
    await ana_then_bia(table)
    await table.ana.slash("proximo")
    gm = await more(table.gm)
    assert "**Alvo**" in gm and {"Atacar", "Focar", "Desviar", *FOR_THE_GM} <= set(gm.labels)
    assert "Atacar" not in (await more(table.ana)).labels


async def test_a_player_is_offered_undo_only_for_their_own_harmless_move(sqlite_table):
    table = sqlite_table
    await ana_then_bia(table)
    await table.ana.thumb("Focar")
    assert "Desfazer" not in (await more(table.bia)).labels
    await table.ana.press(await more(table.ana), "Desfazer")
    assert await table.pointer() == (1, "Ana", 2)


async def test_its_panel_is_private_and_has_everyone_and_the_map(sqlite_table):
    table = sqlite_table
    await ana_then_bia(table, quantidade=9)
    live = await table.gm.slash("mapa criar", largura=8, altura=6)
    await table.bia.press(await more(table.bia), "Painel")
    panel = table.bia.newest
    assert panel.flags.ephemeral and panel.embeds[0].image.url and table.live.id == live.message.id
    assert all(name in panel.embeds[0].description for name in ("Ana", "Bia", "Alvo 1-9"))


async def test_it_has_room_for_new_actions(sqlite_table, monkeypatch):
    """At its fullest: an admin who is up, with powers, and a dozen more Actions than today."""
    table = sqlite_table
    new = [(f"Nova {n}", type(f"New{n}", (buttons.CoverButton,), {}, verb=f"new-{n}")) for n in range(12)]
    monkeypatch.setattr(menu, "PLAIN_ACTIONS", (*menu.PLAIN_ACTIONS, *new))
    await table.admin.slash("poder criar", nome="Onda", dano=1)
    await table.admin.slash("ficha criar", nome="Chefe", poderes="Onda", especialista="Arco")
    await table.gather([(table.admin, FIRST)])
    await table.gm.slash("proximo")

    full = await more(table.admin)

    assert {"✨ Onda", "Fugir", "Terminar Turno", *FOR_THE_GM, *dict(new)} <= set(full.labels)
    assert len(full.message.components) <= 5 and len(parts_of(full.message)) <= 25


async def test_after_a_spent_turn_the_called_player_or_the_gms_button_passes_in_one_go(table):
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("proximo")
    await table.ana.thumb("Focar")
    assert "Vez de **Bia**" in await table.ana.thumb("Desviar")
    assert await table.refused(table.ana.slash("focar"))

    assert "Vez de **Alvo**" in await table.bia.slash("proximo")
    await table.gm.slash("desfazer")
    assert "Vez de **Alvo**" in await table.gm.press(await more(table.gm), "Próximo")
    await table.gm.slash("desfazer")
    assert "Vez de **Bia**" in await table.gm.slash("proximo")
