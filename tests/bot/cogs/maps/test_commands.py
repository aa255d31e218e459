from tests.bot.table import FIRST, LAST, labels_of


async def arena(table, **squares):
    await table.gm.slash("mapa criar", largura=10, altura=6)
    for name, square in squares.items():
        await table.gm.slash("mapa posicionar", quem=name, casa=square)


async def test_a_map_is_laid_shown_undone_and_put_away(table):
    await table.duel()
    assert "/mapa criar" in await table.refused(table.ana.slash("mapa ver"))
    await arena(table)
    await table.bia.slash("iniciativa", LAST)
    assert [(await table.get(name, "square"))[0] for name in ("Ana", "Bia", "Alvo")] == ["A", "A", "J"]
    shown = await table.ana.slash("mapa ver")
    assert not shown.private and (await shown.file()).startswith(b"\x89PNG")
    assert "Ana em A" in shown.message.attachments[0].description
    assert len(table.live.attachments) == 1

    await table.gm.slash("mapa apagar")
    assert await table.get("Ana", "square") is None and not table.live.attachments
    await table.gm.slash("desfazer")
    assert await table.get("Ana", "square") and len(table.live.attachments) == 1


async def test_terrain_takes_squares_and_rectangles_and_refuses_the_rest(table):
    gm = table.gm
    await table.duel()
    await arena(table, Ana="a 1", Alvo="J6")
    assert "7 casas viram parede" in await gm.slash("mapa terreno", tipo="parede", casas="c6 : C1, E2")
    for command, options, reason in (
        ("mapa terreno", {"tipo": "dificil", "casas": "B1, lá"}, "não é uma casa"),
        ("mapa terreno", {"tipo": "dificil", "casas": "B1:"}, "não é uma casa"),
        ("mapa terreno", {"tipo": "dificil", "casas": "A1:Z9"}, "de A1 a J6"),
        ("mapa terreno", {"tipo": "parede", "casas": "A1"}, "**Ana** está em A1"),
        ("mapa posicionar", {"quem": "Ana", "casa": "C3"}, "é parede"),
        ("mapa posicionar", {"quem": "Ana", "casa": "J6"}, "**Alvo** está em J6"),
        ("mapa criar", {"largura": 1, "altura": 1}, ""),
    ):
        assert reason in await table.refused(gm.slash(command, **options))
    assert "atrás de uma parede" in await table.refused(table.ana.slash("atacar", arma="arco"))


async def test_range_is_checked_and_a_move_goes_to_a_square_or_up_to_someone(table):
    ana = table.ana
    await table.duel()
    await arena(table, Ana="A1", Alvo="F1")
    assert "está a 10 m; Espada longa alcança 2 m" in await table.refused(ana.slash("atacar"))
    assert "Fora de alcance" in await ana.slash("chances")
    assert "Dá para chegar até" in await table.refused(ana.slash("mover", destino="J6"))
    assert "de A1 para B2" in await ana.slash("mover", destino="b2")
    assert "a 2 m de **Alvo**" in await ana.slash("mover", destino="alvo")
    assert await table.pointer() == (1, "Ana", 0)


async def test_pickers_and_autocomplete_put_the_nearest_first_with_their_distance(table):
    await table.duel(quantidade=2)
    await arena(table, **{"Ana": "A1", "Alvo 1": "G1", "Alvo 2": "B2"})
    assert (await table.ana.tap("Atacar")).labels == ["Alvo 2 · 2 m"]

    for command, option in (("atacar", "alvo"), ("mover", "destino")):
        assert (await table.ana.suggest(command, option))[0]["name"].startswith("Alvo 2 · 2 m")
    assert "a 2 m de **Alvo 1**" in await table.ana.press(await table.ana.tap("Mover"), "👣 Alvo 1")


async def test_moving_by_taps_offers_exactly_the_squares_that_a_move_reaches(sqlite_table):
    table = sqlite_table
    await table.duel()
    await table.gm.slash("mapa criar", largura=26, altura=26)
    await table.gm.slash("mapa posicionar", quem="Ana", casa="M13")
    assert labels_of(table.ana.newest) == ["Mover", "Focar", "Desviar", "Mais…"]

    picker = await table.ana.thumb("Mover")
    squares = {label.split(" · ")[0] for label in picker.labels if "👣" not in label}
    assert squares == {f"{c}{r}" for c in "IJKLMNOPQ" for r in range(8, 19)} - {"M13"} | {
        "Coluna H",
        "Coluna R",
    }
    assert not picker.message.attachments and "👣 Alvo · 26 m" in picker.labels
    column = await table.ana.press(picker, "Coluna H")
    assert [label.split(" · ")[0] for label in column.labels if "👣" not in label] == [
        f"H{r}" for r in range(8, 19)
    ]
    assert "de M13 para H8" in await table.ana.press(column, "H8") and not column.labels

    anywhere = await table.gm.slash("mover", quem="Ana", livre=True)
    assert "de H8 para Z26" in await table.gm.press(await table.gm.press(anywhere, "Coluna Z"), "Z26")


async def test_enemies_walk_up_to_their_target_before_attacking(table):
    await table.gather([(table.ana, FIRST)])
    await arena(table, Ana="A1", Alvo="F1")
    await table.gm.slash("proximo")
    await table.ana.slash("proximo")
    await table.gm.slash("inimigo atacar", [5, 1], vezes=2)
    assert (await table.get("Alvo", "square"))[0] == "B" and await table.get("Ana") == 5


async def test_a_word_between_squares_is_never_a_column(sqlite_table):
    table = sqlite_table
    await table.duel()
    await arena(table)
    for typed in ("D2 e 3", "D1 a 4"):
        await table.refused(table.gm.slash("mapa terreno", tipo="parede", casas=typed))
    assert "6 casas" in await table.gm.slash("mapa terreno", tipo="parede", casas="D1 a D4 e F2, e 5.")
