from sqlalchemy import update

from bot.storage import tables
from tests.bot.table import FIRST, LAST


async def idle(table, hours):
    async with table.env.bot.database.writing(table.guild.id) as db:
        await db.execute(update(tables.fights).values(updated_at=tables.fights.c.updated_at - hours * 3600))


async def test_damage_is_exact_and_healing_raises_the_fallen(table):
    await table.duel(resistencia=3)
    await table.ana.slash("desviar")
    assert "**Ana** cai" in await table.gm.slash("dano", alvo="Ana, Alvo", pontos=7)
    assert (await table.get("Ana"), await table.get("Alvo")) == (0, 13)
    assert await table.pointer() == (1, "Alvo", 2)
    assert "se levanta" in await table.gm.slash("curar", alvo="Ana", pontos=99)
    assert await table.get("Ana") == 6


async def test_conditions_change_dice_skip_turns_and_wear_off(table):
    gm = table.gm
    await table.duel()
    await gm.slash("condicao", alvo="Ana", nome="Cegueira", efeito="desvantagem")
    await gm.slash("condicao", alvo="Alvo", nome="Sono", efeito="sem_acao", rodadas=1)
    assert "Cegueira" in await table.ana.slash("atacar", [1])
    passed = await table.ana.slash("proximo")
    assert "**Alvo** não pode agir" in passed and "sai da condição Sono" in passed
    assert "não tem uma condição" in await table.refused(
        gm.slash("condicao", alvo="Alvo", nome="Sono", remover=True)
    )
    assert "sai da condição Cegueira" in await gm.slash("condicao", alvo="Ana", nome="ceg", remover=True)
    await table.ana.slash("atacar", [1, 1, 1])


async def test_the_gm_edits_order_sides_names_and_numbers(table):
    gm = table.gm
    await table.gather([(table.ana, FIRST)], quantidade=2)
    await gm.slash("combate editar", quem="Ana", ordem="depois")
    await gm.slash("combate editar", quem="Alvo 2", nome="Chefe", pv=4, dados=3, acoes=1, ordem="antes")
    assert await table.names() == ["Chefe", "Alvo 1", "Ana"] and await table.get("Chefe") == 4
    assert "Já existe alguém" in await table.refused(gm.slash("combate editar", quem="Chefe", nome="ana"))
    assert "Nada para mudar" in await table.refused(gm.slash("combate editar", quem="Chefe"))
    robot = table.guild.add_member(table.env.create_user("Robô", bot=True))
    assert "Um bot" in await table.refused(gm.slash("combate editar", quem="Chefe", jogador=robot))

    await gm.slash("combate editar", quem="Alvo 1", aliado=True)
    await gm.slash("proximo")
    assert (await gm.slash("atacar")).labels == ["Alvo 1", "Ana"]
    await gm.slash("atacar", [1, 1, 1], alvo="Ana")
    assert await table.pointer() == (1, "Chefe", 0)


async def test_a_fight_that_is_handed_over_takes_its_enemies_and_its_rights_along(table):
    await table.gather([(table.ana, LAST)])
    assert "**Bia** passa a mestrar" in await table.gm.slash("combate mestre", membro=table.bia)
    assert "Só o Mestre" in await table.refused(table.gm.slash("proximo"))
    await table.bia.slash("proximo")
    assert "**Alvo** foca" in await table.bia.slash("focar")


async def test_after_72_idle_hours_a_participant_may_claim_the_fight(table):
    await table.duel()
    await idle(table, 71)
    assert "72 horas" in await table.refused(table.ana.slash("combate mestre"))
    await idle(table, 1)
    assert "72 horas" in await table.refused(table.bia.slash("combate mestre"))
    assert "72 horas" in await table.refused(table.ana.slash("combate mestre", membro=table.bia))
    assert "**Ana** passa a mestrar" in await table.ana.slash("combate mestre")
    assert "Fim do combate" in await table.ana.slash("combate encerrar")


async def test_a_player_whose_character_was_lent_may_still_claim_an_idle_fight(table):
    await table.duel()
    await table.gm.slash("combate editar", quem="Ana", jogador=table.gm)
    await idle(table, 72)
    assert "**Ana** passa a mestrar" in await table.ana.slash("combate mestre")


async def test_the_log_opens_on_its_last_page_and_the_exports_outlive_the_fight(table):
    await table.duel()
    for points in range(1, 18):
        await table.gm.slash("curar", alvo="Ana", pontos=points)
    await table.gm.slash("combate encerrar", motivo="derrota")
    last = await table.bia.slash("combate registro")
    assert "Página 2 de 2" in last and "Derrota" in last and "O combate começa" not in last
    assert "O combate começa" in await table.bia.press(last, "◀ Voltar")

    export = await table.gm.slash("combate exportar", formato="md")
    story = (await export.file()).decode()
    assert export.private and "**Ana** rola a Iniciativa" in story and "## Resumo" in story
    state = await table.state()
    assert (state["format"], state["phase"], state["active"], len(state["log"])) == (1, "ended", None, 12)
