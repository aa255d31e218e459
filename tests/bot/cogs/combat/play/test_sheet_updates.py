from tests.bot.table import FIRST, is_live, text_of

UPDATE = "Atualizar no combate"


async def test_an_edit_reaches_the_fight_as_a_step_that_can_be_undone(table):
    ana = table.ana
    await table.duel()
    await table.gm.slash("dano", alvo="Ana", pontos=2)
    assert UPDATE not in (await ana.slash("ficha editar", notas="canhota", pv=8)).labels
    edited = await ana.slash("ficha editar", novo_nome="Iara", pv=9, especialista="Arco")
    again = await ana.slash("ficha editar", tracos="Prosa boa")
    await table.restart()

    step = await ana.press(edited, UPDATE)
    assert not step.private and "Novo nome: **Iara**" in step and "7/9" in table.board
    assert (await table.stored()).fight.pointed.weapon.name == "Arco"
    assert "já está com a ficha" in await table.refused(ana.press(again, UPDATE))

    await table.gm.slash("desfazer")
    assert await table.get("Ana") == 7 and "7/9 PV" in await ana.slash("ficha ver")


async def test_each_open_fight_gets_the_step_in_its_own_channel(table):
    other = table.guild.create_text_channel("outra")
    await table.duel()
    await table.gm.at(other).slash("combate iniciar")
    await table.ana.at(other).slash("iniciativa", FIRST)
    edited = await table.ana.slash("ficha editar", especialista="Arco")

    await table.ana.press(edited, f"{UPDATE} 2")
    await table.env.settle()
    (board,) = filter(is_live, other.history())
    assert "atualizada no combate" in text_of(board)
    assert (await table.stored()).fight.pointed.weapon.name == "Espada longa"
    await table.ana.thumb(UPDATE)
    assert (await table.stored()).fight.pointed.weapon.name == "Arco"


async def test_the_button_is_refused_once_the_character_has_left(table):
    await table.duel()
    edited = await table.ana.slash("ficha editar", especialista="Arco")
    await table.ana.slash("combate remover", quem="Ana")
    assert "já saiu" in await table.refused(table.ana.press(edited, UPDATE))


async def test_an_update_shows_no_secret_and_an_erasure_removes_both_names(table):
    await table.admin.slash("traco criar", nome="Maldição", bonus_dano=1, so_mestre=True)
    await table.ana.slash("ficha criar", nome="Quitéria")
    await table.duel()
    edited = await table.admin.slash("ficha editar", nome="Quitéria", novo_nome="Zuleide", tracos="Maldição")
    assert "Maldição" not in await table.admin.press(edited, UPDATE)
    assert (await table.stored()).fight.pointed.sheet.traits

    await table.ana.press(await table.ana.slash("esquecer eu"), "Apagar")
    stored = str(await table.rows())
    assert "Quit" not in stored and "Zuleide" not in stored


async def test_updating_a_sheet_gives_no_action_to_a_turn_that_is_spent(sqlite_table):
    table = sqlite_table
    await table.admin.slash("traco criar", nome="Ligeira", acoes=1)
    await table.duel()
    await table.ana.slash("focar")
    await table.ana.slash("desviar")
    await table.ana.press(await table.ana.slash("ficha editar", tracos="Ligeira"), "Atualizar no combate")
    assert await table.get("Ana", "actions") == 3
    await table.refused(table.ana.slash("atacar"))
