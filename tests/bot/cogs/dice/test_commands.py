from tests.bot.table import FIRST, text_of


async def test_rolls_and_tests_are_public_and_cost_nothing(table):
    await table.duel()
    before = await table.state()
    rolled = await table.ana.slash("rolar", [6, 4], expressao="2d6 + 3 fogo")
    assert "**13**" in rolled and "fogo" in rolled and not rolled.private
    tested = await table.ana.slash("teste", [4], modo="desvantagem", descricao="Ouvir")
    assert "**falha**" in tested and "Desvantagem" in tested and "Ouvir" in tested and not tested.private
    assert await table.state() == before
    for mistake in ("2d", "1001d6", "d1!"):
        assert "Não consigo rolar" in await table.refused(table.ana.slash("rolar", expressao=mistake))
    assert "**1000**" in (await table.ana.slash("rolar", [1] * 1000, expressao="1000d6")).text.replace(
        ".", ""
    )


async def test_a_secret_roll_reaches_the_gm_only_when_its_roller_asks(table):
    alone = await table.ana.slash("rolar", [17], expressao="d20", secreto=True)
    assert alone.private and alone.labels == []
    await table.duel()
    for secret, result in (
        (await table.ana.slash("rolar", [17], expressao="d20", secreto=True), "**17**"),
        (await table.ana.slash("teste", [5, 1], secreto=True), "**sucesso**"),
    ):
        notice = await table.ana.press(secret, "Mostrar ao Mestre")
        assert secret.private and not notice.private and result not in text_of(notice.message)
        assert "já pode abrir" in await table.ana.press(secret, "Mostrar ao Mestre")
        assert any(result in text_of(message) for message in table.channel.history(viewer=table.ana.member))
        assert "Só o Mestre" in await table.bia.press(notice, "Abrir")
        opened = await table.gm.press(notice, "Abrir")
        assert opened.private and result in opened


async def test_dice_roll_in_direct_messages_and_nothing_is_stored(table):
    user = table.env.create_user("Solo")
    assert "**7**" in await table.ana.do(lambda: user.slash("rolar", expressao="2d6"), [3, 4])
    assert "**sucesso**" in await table.ana.do(lambda: user.slash("teste", secreto=True), [3, 5])
    assert await table.rows() == {}


async def test_odds_are_private_need_no_turn_and_follow_the_fight(table):
    assert "/ficha criar" in await table.ana.slash("chances")
    await table.ana.slash("ficha criar", nome="Lia", especialista="adaga")
    assert "**70,4%**" in await table.ana.slash("chances")
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    assert "**33,3%**" in await table.refused(table.ana.slash("chances", arma="arco"))
    assert "**33,3%**" in await table.refused(table.ana.slash("chances", modo="desvantagem"))
    await table.gm.slash("focar", quem="Lia", livre=True)
    assert "**87,5%**" in await table.refused(table.bia.slash("chances", quem="Lia", alvo="alvo"))
    assert "**55,6%**" in await table.refused(table.gm.slash("chances", alvo="Lia"))


async def test_rerolled_dice_are_struck_and_a_doubtful_roll_keeps_its_meaning_with_a_hint(sqlite_table):
    ana = sqlite_table.ana
    assert "`2d6ro1`\n[4, ~~1~~, 1] = **5**" in await ana.slash("rolar", [4, 1, 1], expressao="2d6 ro1")
    compared = await ana.slash("rolar", [5, 1, 1], expressao="3d6!>=5")
    assert "**7** ≥ 5" in compared and "`3d6!5`" in compared
    labelled = await ana.slash("rolar", [5, 1, 1], expressao="3d6 flecha t5")
    assert "**7**" in labelled and "`t5` faz parte da descrição" in labelled


async def test_an_old_secret_roll_is_not_shown_again_in_a_later_fight(table):
    await table.duel()
    secret = await table.ana.slash("teste", [1, 1], secreto=True)
    await table.ana.press(secret, "Mostrar")
    await table.gm.slash("combate encerrar")
    await table.gm.slash("combate iniciar")

    assert "combate anterior" in await table.refused(table.ana.press(secret, "Mostrar"))


async def test_a_test_that_names_more_traits_than_a_message_holds_is_cut_after_its_result(sqlite_table):
    table, names = sqlite_table, [f"{number:*>50}" for number in range(20)]
    for name in names:
        await table.admin.slash("traco criar", nome=name, efeito="vantagem")
    await table.ana.slash("ficha criar", nome="Ana", tracos=",".join(names))

    text = (await table.ana.slash("teste", [6, 1, 1])).message.content

    assert "**sucesso**" in text and text.endswith("…") and len(text) <= 2000
