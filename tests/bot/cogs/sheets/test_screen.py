from tests.bot.table import FIRST, text_of


async def healer(table, **power):
    await table.admin.slash("poder criar", nome="Toque", **{"cura": 2, "usos": 1} | power)
    await table.bia.slash("ficha criar", nome="Bia")
    return await table.ana.slash("ficha criar", nome="Ana", poderes="Toque")


async def test_a_stranger_can_only_make_a_sheet_of_their_own(sqlite_table):
    home = await healer(sqlite_table)
    assert home.labels == [
        "Testar",
        "Usar",
        "Bolsa",
        "Diário",
        "Descansar",
        "Nova",
        "Editar",
        "Armas",
        "Detalhes",
    ]
    assert (await sqlite_table.bia.slash("ficha ver", nome="Ana")).labels == ["Diário", "Nova"]


async def test_a_power_is_used_between_fights_and_a_rest_brings_it_back(table):
    ana, home = table.ana, await healer(table)
    await table.admin.slash("dano", alvo="todos", pontos=3)

    targets = await ana.press(await ana.press(home, "Usar"), "✨ Toque")
    assert "Bia" in await ana.press(targets, "Bia · 3/6")
    assert "5/6" in await table.bia.slash("ficha ver")
    assert "nada para usar" in await ana.press(home, "Usar")

    rested = await ana.press(home, "Descansar")
    assert "6/6" in text_of(rested.messages[-1]) and rested.messages[-1].id == home.message.id
    assert len((await ana.press(home, "Usar")).labels) == 1


async def test_a_power_for_several_takes_them_from_a_select(sqlite_table):
    table = sqlite_table
    ana, home = table.ana, await healer(table, alvos="varios")
    await table.admin.slash("dano", alvo="todos", pontos=3)
    await ana.select(await ana.press(await ana.press(home, "Usar"), "✨ Toque"), "Ana", "Bia")
    assert (await ana.slash("ficha listar")).text.count("5/6") == 2


async def test_in_a_fight_the_sheets_power_costs_an_action(sqlite_table):
    table = sqlite_table
    ana, home = table.ana, await healer(table)
    await table.gather([(ana, FIRST)])
    await table.gm.slash("proximo")
    await table.gm.slash("dano", alvo="Ana", pontos=3)

    await ana.press(await ana.press(home, "Usar"), "✨ Toque")

    assert await table.get("Ana") == 5 and await table.pointer() == (1, "Ana", 1)
    assert "não pode descansar" in await table.refused(ana.press(home, "Descansar"))


async def test_the_dying_roll_from_their_sheet_and_allies_stabilise_them_from_theirs(sqlite_table):
    table = sqlite_table
    await table.admin.slash("campanha regras", testes_de_morte=True)
    home = await healer(table)
    await table.admin.slash("dano", alvo="Bia", pontos=6)
    dying = await table.bia.slash("ficha ver")
    assert "Descansar" not in dying.labels

    await table.bia.press(dying, "Teste de Defesa", [1, 1])
    await table.ana.press(await table.ana.press(home, "Usar"), "🩹 Estabilizar Bia", [6, 6])

    assert "Descansar" in (await table.bia.slash("ficha ver")).labels


async def test_the_select_switches_sheets_but_only_shows_a_companion(sqlite_table):
    ana = sqlite_table.ana
    await ana.slash("ficha criar", nome="Velha")
    await ana.slash("ficha criar", nome="Lobo", companheiro=True)
    home = await ana.slash("ficha criar", nome="Nova")
    assert "**Velha**" in await ana.select(home, "Velha")
    assert "**Lobo**" in await ana.select(home, "🐾 Lobo")
    assert "**Velha**" in await ana.slash("ficha ver")


async def test_a_note_goes_above_the_sheet(table):
    created = await table.ana.slash("ficha criar", nome="Ana", poderes="Benzedura")
    assert created.text.startswith("Ficha criada. Esta agora é a sua ficha atual.\n### **Ana**\n")


async def test_the_diary_sets_its_entries_apart(table):
    await table.ana.slash("ficha criar", nome="Ana")
    await table.admin.slash("dano", alvo="Ana", pontos=1)
    await table.admin.slash("dano", alvo="Ana", pontos=2)
    diary = await table.ana.press(await table.ana.slash("ficha ver"), "Diário")
    assert "\nDano\n> **Ana**: 5 → 3/6 PV\n\n-# #1 " in diary
