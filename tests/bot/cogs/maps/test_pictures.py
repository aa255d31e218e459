import asyncio

import discord

from bot.interactions import attachments, pictures
from bot.storage import size
from tests.benchmarks.costly_pictures import black_png, compressed_text
from tests.bot.pictures import MAGENTA, TEAL, plain, share_of, stored_pictures


async def shown(person):
    return await (await person.slash("mapa ver")).file()


async def test_a_picture_lies_under_the_grid_through_painting_undo_and_a_restart(table):
    await table.duel()
    await table.gm.slash("mapa criar", imagem=("ponte_8x6.png", plain()))
    await table.gm.slash("mapa terreno", tipo="parede", casas="D1")
    assert share_of(TEAL, await table.live.attachments[0].read()) > 0.3

    await table.gm.slash("mapa criar", imagem=("outra.png", plain(colour=MAGENTA)), largura=4)
    assert share_of(MAGENTA, await shown(table.ana)) > 0.3
    await table.gm.slash("desfazer")
    await table.restart()
    assert share_of(TEAL, await shown(table.ana)) > 0.3
    assert (await table.state())["map"]["height"] == 6


async def test_a_refused_picture_names_its_cause_and_stores_nothing(sqlite_table):
    table = sqlite_table
    await table.duel()
    for person, options, cause in (
        (table.ana, {"imagem": ("a_8x6.png", plain())}, "Mestre"),
        (table.gm, {"largura": 8}, "`largura` e `altura`"),
        (table.gm, {"imagem": ("a_8x6.png", b"nome;grupo")}, "PNG, JPEG ou WebP"),
        (table.gm, {"imagem": ("a_8x6.png", plain()[:-40])}, "danificada"),
        (table.gm, {"imagem": ("a_8x6.png", bytes(pictures.LARGEST_UPLOAD + 1))}, "20 MB"),
        (table.gm, {"imagem": ("a_1x1.png", plain((300, 300)))}, "2"),
        (table.gm, {"imagem": ("taverna.pdf", b"%PDF-1.7")}, "PNG, JPEG ou WebP"),
        (table.gm, {"imagem": ("k9d2x4qf81.png", plain())}, "quantas casas"),
        (table.gm, {"imagem": ("a_8x6.png", plain((1, 16385)))}, "16.384 pixels"),
        (table.gm, {"imagem": ("a_8x6.png", black_png((4000, 4000), is_interlaced=True))}, "JPEG comum"),
        (table.gm, {"imagem": ("a_8x6.png", black_png((8, 6), extra=compressed_text(40)))}, "metadados"),
    ):
        assert cause in await table.refused(person.slash("mapa criar", **options))
    assert not await stored_pictures(table)


async def test_a_picture_that_takes_too_long_is_given_up(sqlite_table, monkeypatch):
    await sqlite_table.duel()
    monkeypatch.setattr(pictures, "MOST_SECONDS", 0)
    attempt = sqlite_table.gm.slash("mapa criar", imagem=("a_8x6.png", plain()))
    assert "Faltou tempo" in await sqlite_table.refused(attempt)


async def test_an_encounter_keeps_its_picture_and_far_squares(table):
    admin = table.admin
    await admin.slash("combate iniciar", inimigos="1 ogro")
    await admin.slash("mapa criar", imagem=("a_52x52.png", plain((520, 520))))
    await admin.slash("mapa posicionar", quem="Ogro", casa="az52")
    assert "52 × 52, com imagem" in await admin.slash("encontro salvar", nome="Vale")
    await admin.slash("combate encerrar")

    await admin.slash("combate iniciar", encontro="Vale")

    assert await table.get("Ogro", "square") == "AZ52"
    assert share_of(TEAL, await shown(table.ana)) > 0.4
    assert len(await stored_pictures(table)) == 1


async def test_the_move_picker_reaches_the_last_column(sqlite_table):
    table = sqlite_table
    await table.duel()
    await table.gm.slash("mapa criar", largura=52, altura=52)
    columns = await table.gm.slash("mover", quem="Ana", livre=True)
    assert "para AZ52" in await table.gm.press(await table.gm.press(columns, "Coluna AZ"), "AZ52")


async def test_a_squares_size_in_the_name_counts_in_the_uploads_own_pixels(sqlite_table):
    await sqlite_table.duel()
    await sqlite_table.gm.slash("mapa criar", imagem=("ponte_140px.jpg", plain((4200, 2800), kind="JPEG")))
    board = (await sqlite_table.state())["map"]
    assert (board["width"], board["height"]) == (30, 20)


async def test_another_picture_of_the_same_size_keeps_the_terrain_and_the_positions(table):
    await table.duel()
    await table.gm.slash("mapa criar", imagem=("dia_8x6.png", plain()))
    await table.gm.slash("mapa terreno", tipo="parede", casas="D1:D4")
    await table.gm.slash("mapa posicionar", quem="Ana", casa="C3")
    rows = (await table.state())["map"]["rows"]

    said = await table.gm.slash("mapa criar", imagem=("noite.png", plain(colour=MAGENTA)), largura=8)

    assert "O terreno e as posições continuam iguais" in said
    assert ((await table.state())["map"]["rows"], await table.get("Ana", "square")) == (rows, "C3")
    assert share_of(MAGENTA, await shown(table.ana)) > 0.3
    await table.gm.slash("desfazer")
    assert share_of(TEAL, await shown(table.ana)) > 0.3


async def test_a_download_that_hangs_gives_up_its_turn(sqlite_table, monkeypatch):
    await sqlite_table.duel()
    with monkeypatch.context() as patched:
        patched.setattr(attachments, "DOWNLOAD_SECONDS", 0)
        patched.setattr(discord.Attachment, "read", lambda upload: asyncio.sleep(60))
        assert "baixar" in await sqlite_table.gm.slash("mapa criar", imagem=("a_8x6.png", plain()))
    await sqlite_table.gm.slash("mapa criar", imagem=("a_8x6.png", plain()))
    assert await stored_pictures(sqlite_table)


async def test_a_full_campaign_names_what_fills_it_and_ending_a_fight_makes_room(table, monkeypatch):
    await table.ana.slash("ficha criar", nome="Ana", retrato=("ana.png", plain()))
    await table.admin.slash("combate iniciar", inimigos="1 ogro")
    await table.admin.slash("mapa criar", imagem=("a_8x6.png", plain()))
    await table.admin.slash("encontro salvar", nome="Ponte")
    elsewhere = await table.thread()
    await table.gm.at(elsewhere).slash("combate iniciar")
    await table.gm.at(elsewhere).slash("mapa criar", imagem=("a_8x6.png", plain((1800, 1350), MAGENTA)))
    async with table.env.bot.database.reading() as db:
        monkeypatch.setattr(size, "MAX_CONTENT", await size.held(db, 1) + 100)
    portrait = {"nome": "Ogro", "retrato": ("o.png", plain(colour=MAGENTA))}

    refusal = await table.refused(table.admin.slash("bestiario editar", **portrait))

    lines = refusal.splitlines()
    assert f"combates abertos, em <#{elsewhere.id}>." in lines[1]
    assert all(words in refusal for words in ("encontros salvos", "retratos", "texto de fichas"))
    await table.admin.at(elsewhere).slash("combate encerrar")
    assert "não cabe" not in await table.admin.slash("bestiario editar", **portrait)
