from bot.storage import size
from tests.bot.table import FIRST


async def test_a_new_campaign_has_the_starter_weapons_and_bestiary(table):
    weapons, creatures = await table.exported("arma"), await table.exported("bestiario")
    assert len(weapons) == 10 and len(creatures) == 13
    assert (weapons["Alabarda"]["dano"], weapons["Arco"]["alcance"]) == (2, 30)
    assert (weapons["Raio mágico"]["tipo"], weapons["Raio mágico"]["sem_saque"]) == ("magico", True)
    assert (creatures["Cultista"]["pv"], creatures["Cultista"]["dados"]) == (2, 1)
    listed = await table.ana.slash("arma listar")
    assert "Desarmado" in listed and "Improvisada" in listed
    assert "8 PV" in await table.admin.slash("bestiario listar")
    assert "PV" not in await table.ana.slash("bestiario listar")


async def test_a_weapon_is_created_edited_and_used(table):
    admin = table.admin
    await admin.slash("arma criar", nome="Foice", grupo="leve", bonus_dano=1, tipo="magico", alcance=1.5)
    assert "já existe" in await admin.slash("arma criar", nome="FOICE", grupo="pesada")
    assert "arma fixa" in await admin.slash("arma criar", nome="desarmado", grupo="leve")
    assert "arma fixa" in await admin.slash("arma remover", nome="Improvisada")
    assert "pesada · 2 de dano mágico por sucesso · 1,5 m · +1" in await admin.slash(
        "arma editar", nome="foi", grupo="pesada"
    )

    await table.ana.slash("ficha criar", nome="Lia", especialista="foice")
    await table.duel(resistencia=9)
    await admin.slash("arma editar", nome="Foice", dano=7)
    await table.ana.slash("atacar", [5, 5, 1], arma="Foice")
    assert await table.get("Alvo") == 15


async def test_traits_change_numbers_and_the_reply_names_them(table):
    await table.admin.slash(
        "traco criar", nome="Fúria", bonus_dano=2, pv=2, acoes=1, vantagem_iniciativa=True
    )
    await table.admin.slash("traco criar", nome="Couro", resistencia=1)
    await table.admin.slash("traco editar", nome="couro", sempre_desvia=True)
    await table.admin.slash("bestiario criar", nome="Tatu", pv=9, tracos="couro")
    await table.ana.slash("ficha criar", nome="Lia", especialista="adaga", tracos="furia")
    await table.gm.slash("combate iniciar", inimigos="tatu")
    joined = await table.ana.slash("iniciativa", [1, 1, 5])
    assert "8/8 PV · 3 Ações" in joined and "Fúria" in joined
    await table.gm.slash("proximo")
    hit = await table.ana.slash("atacar", [5, 1, 1, 2])
    assert "Fúria" in hit and "Couro" in hit and await table.get("Tatu") == 7


async def test_removing_what_is_in_use_names_its_users_and_breaks_none_of_them(table):
    admin = table.admin
    await admin.slash("traco criar", nome="Forte", bonus_dano=1)
    await table.ana.slash("ficha criar", nome="Lia", especialista="arco", tracos="forte")
    await table.gm.slash("combate iniciar", inimigos="ogro")
    assert "**Lia**, **Flecheiro**" in await admin.slash("arma remover", nome="Arco")
    assert "**Lia**" in await admin.slash("traco remover", nome="Forte")
    await admin.slash("bestiario remover", nome="Ogro")
    assert "Arco" not in await table.exported("arma") and "Ogro" not in await table.exported("bestiario")
    assert "Não encontrei" in await table.bia.slash("ficha criar", nome="Bruna", especialista="Arco")

    assert "Traços\n**Forte**" in await table.ana.slash("ficha editar", pv=7, especialista="arco, adaga")
    assert "Arco" in await admin.slash("bestiario editar", nome="Flecheiro", pv=3)
    await table.ana.slash("iniciativa", FIRST)
    await table.gm.slash("proximo")
    assert "Arco" in await table.ana.slash("atacar", [5, 1, 1])
    assert await table.get("Ogro") == 6


async def test_a_campaign_without_weapons_can_still_be_played(table):
    for weapon in await table.exported("arma"):
        await table.admin.slash("arma remover", nome=weapon)
    await table.gather([])
    await table.ana.tap("Iniciativa", FIRST)
    await table.gm.slash("proximo")
    more = await table.ana.tap("Mais")
    assert "Atacar" in more.labels and "Sacar" not in more.labels
    old_draw = {"custom_id": f"peleja:draw:{(await table.stored()).id}", "type": 2}
    assert "/arma criar" in await table.refused(table.ana.press_even_if_gone(table.live, old_draw))
    assert "Desarmado" in await table.ana.slash("atacar", [5])


async def test_a_full_shelf_is_paged_and_takes_no_more(table):
    starter = list(await table.exported("traco"))
    names = [*starter, *(f"Traço {n:03}" for n in range(500 - len(starter)))]
    await table.admin.slash("traco importar", arquivo=("t.csv", "\n".join(["nome", *names]).encode()))
    assert "500" in await table.admin.slash("traco criar", nome="Mais um")
    assert "500" in await table.admin.slash("traco importar", arquivo=("t.csv", b"nome\nMais um"))

    page = await table.ana.slash("traco listar")
    text = page.text
    while "Tronco de aroeira" not in text:
        page = await table.ana.press(page, "Avançar")
        text += page.text
    assert page.private and "Página 1 de 5" in text and all(text.count(f"**{name}**") == 1 for name in names)
    assert "Página 4 de 5" in await table.ana.press(page, "◀ Voltar")


async def test_deleting_by_less_than_a_whole_name_asks_first(table):
    admin = table.admin
    await admin.slash("arma criar", nome="Arco longo", grupo="distancia")
    await admin.slash("ficha criar", nome="Zuleica")
    await admin.slash("arma remover", nome="arco")

    weapon, sheet = (
        await admin.slash("arma remover", nome="Arco"),
        await admin.slash("ficha apagar", nome="Zu"),
    )

    assert "Arco longo" in await table.exported("arma") and "Zuleica" in await admin.slash("ficha listar")
    assert "Removi" in await admin.press(weapon, "Apagar") and "apagada" in await admin.press(sheet, "Apagar")
    assert "Arco longo" not in await table.exported("arma") and "Zuleica" not in await admin.slash(
        "ficha listar"
    )


async def test_an_edit_says_what_changed_from_what_and_when_it_applies(sqlite_table):
    table, admin = sqlite_table, sqlite_table.admin
    for name in ("Forte", "Duro"):
        await admin.slash("traco criar", nome=name, pv=2, resistencia=1)
    await admin.slash("bestiario editar", nome="Lobo", tracos="Duro")
    assert "**Lobo** · 5 PV · 2d6 · arma leve · resistência 1" in await admin.slash("bestiario listar")

    edited = await admin.slash("arma editar", nome="Adaga", dano=3, so_mestre=True)
    assert "`dano`: 1 → 3" in edited and "`so_mestre`: não → sim" in edited and "a partir de agora." in edited
    await table.ana.slash("ficha criar", nome="Ana", tracos="Forte")
    await table.duel()
    assert "continua com a versão anterior" in await admin.slash("arma editar", nome="Adaga", dano=1)
    edited = await table.ana.slash("ficha editar", tracos="Duro")
    assert "`tracos`: Forte → Duro" in edited and "saíram: Forte" in edited and "ficha anterior" in edited


async def test_a_campaign_holds_no_more_than_its_export_can_carry(table, monkeypatch):
    await table.admin.slash("traco criar", nome="Curto")
    monkeypatch.setattr(size, "MAX_CONTENT", 3500)

    assert "MB de texto" in await table.admin.slash("traco criar", nome="Longo", descricao="🐉" * 300)
    assert list(await table.exported("traco")).count("Longo") == 0
