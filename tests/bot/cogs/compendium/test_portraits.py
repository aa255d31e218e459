import json

from bot.storage import size
from tests.bot.pictures import MAGENTA, TEAL, plain, share_of, stored_pictures
from tests.bot.table import FIRST

FACE, OTHER_FACE = ("a.png", plain(colour=MAGENTA)), ("b.png", plain(colour=TEAL))


async def on_map(table, colour=MAGENTA):
    return share_of(colour, await (await table.gm.slash("mapa ver")).file())


async def test_a_sheet_shows_its_portrait_until_it_is_replaced_or_removed(table):
    ana = table.ana
    assert share_of(MAGENTA, await (await ana.slash("ficha criar", nome="Ana", retrato=FACE)).file()) > 0.9
    await ana.slash("ficha editar", pv=8)
    assert share_of(MAGENTA, await (await ana.slash("ficha ver")).file()) > 0.9

    assert "imagem nova" in await ana.slash("ficha editar", retrato=OTHER_FACE)
    assert share_of(TEAL, await (await ana.slash("ficha ver")).file()) > 0.9
    assert len(await stored_pictures(table)) == 1

    assert "imagem removida" in await ana.slash("ficha editar", sem_retrato=True)
    assert not await stored_pictures(table)


async def test_a_refused_portrait_stores_nothing(sqlite_table):
    table = sqlite_table
    await table.gm.slash("combate iniciar")
    await table.ana.slash("ficha criar", nome="Ana")
    for person, command, options, cause in (
        (table.ana, "ficha editar", {"retrato": FACE, "sem_retrato": True}, "uma das duas"),
        (table.ana, "ficha editar", {"retrato": ("a.png", b"text")}, "PNG, JPEG ou WebP"),
        (table.ana, "ficha criar", {"nome": "Ana", "retrato": FACE}, "já tem"),
        (table.bia, "ficha editar", {"nome": "Ana", "retrato": FACE}, "outra pessoa"),
        (table.ana, "bestiario editar", {"nome": "Ogro", "retrato": FACE}, "Gerenciar servidor"),
    ):
        assert cause in await table.refused(person.slash(command, **options))
    assert not await stored_pictures(table)


async def test_a_hidden_enemy_has_no_face_on_the_map_until_revealed(sqlite_table):
    table = sqlite_table
    await table.admin.slash("bestiario editar", nome="Ogro", retrato=FACE)
    await table.gm.slash("combate iniciar", inimigos="1 goblin")
    await table.gm.slash("mapa criar", largura=4, altura=3)
    await table.gm.slash("inimigo adicionar", nome="Ogro", oculto=True)
    assert await on_map(table) == 0
    await table.gm.slash("inimigo revelar", quem="Ogro")
    assert await on_map(table) > 0.005


async def test_an_open_fight_and_its_undo_keep_a_removed_portrait(table):
    await table.admin.slash("bestiario editar", nome="Ogro", retrato=FACE)
    await table.gm.slash("combate iniciar", inimigos="1 ogro")
    await table.gm.slash("mapa criar", largura=4, altura=3)
    await table.gm.slash("combate remover", quem="Ogro")
    await table.admin.slash("bestiario remover", nome="Ogro")
    await table.gm.slash("desfazer")
    await table.restart()
    assert await on_map(table) > 0.005

    await table.gm.slash("combate encerrar")
    await table.gm.slash("combate iniciar")
    assert not await stored_pictures(table)


async def test_a_bestiary_file_neither_holds_nor_drops_a_portrait(sqlite_table):
    admin = sqlite_table.admin
    await admin.slash("bestiario editar", nome="Ogro", retrato=FACE)
    data = await (await admin.slash("bestiario exportar", formato="json")).file()
    assert b"retrato" not in data
    await admin.slash("bestiario importar", arquivo=("b.json", data))
    assert share_of(MAGENTA, await (await admin.slash("bestiario editar", nome="Ogro", pv=9)).file()) > 0.9


async def test_pictures_travel_in_a_campaigns_export(table):
    admin = table.admin
    await table.ana.slash("ficha criar", nome="Ana", retrato=FACE)
    data = await (await admin.slash("campanha exportar")).file()
    await admin.slash("campanha importar", arquivo=("c.json", data), nome="Cópia")
    assert len(await stored_pictures(table)) == 2
    assert await (await admin.slash("campanha exportar")).file() == data.replace(
        "Padrão".encode(), "Cópia".encode()
    )

    changed = json.loads(data)
    changed["imagens"] = dict.fromkeys(changed["imagens"], "AAAA")
    attempt = admin.slash("campanha importar", arquivo=("c.json", json.dumps(changed).encode()))
    assert "danificada" in await attempt
    assert len(await stored_pictures(table)) == 2


async def test_pictures_count_towards_the_campaigns_cap(table, monkeypatch):
    await table.ana.slash("ficha criar", nome="Ana")
    async with table.env.bot.database.reading() as db:
        monkeypatch.setattr(size, "MAX_CONTENT", await size.held(db, 1) + 100)
    assert "texto e imagens" in await table.ana.slash("ficha editar", retrato=FACE)
    assert not await stored_pictures(table)


async def test_a_portrait_is_erased_with_its_owner(table):
    await table.ana.slash("ficha criar", nome="Ana", retrato=FACE)
    await table.gm.slash("combate iniciar", inimigos="1 ogro")
    await table.ana.slash("iniciativa", FIRST)
    await table.gm.slash("mapa criar", largura=4, altura=3)
    assert await on_map(table) > 0.005
    await table.ana.press(await table.ana.slash("esquecer eu"), "Apagar")
    assert not await stored_pictures(table)
    assert await on_map(table) == 0


async def test_a_sheet_imported_without_its_portrait_is_shown_without_one(table):
    sheet = {"ficha": {"nome": "Lia", "retrato": "img-" + "0" * 32}, "dono": "1"}
    campaign = {"format": 2, "nome": "C", "fichas": [sheet]}
    await table.admin.slash("campanha importar", arquivo=("c.json", json.dumps(campaign).encode()))

    assert "Lia" in await table.admin.slash("ficha ver", nome="Lia")
