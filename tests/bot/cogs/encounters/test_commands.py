from tests.bot.table import text_of


async def test_a_lair_built_in_a_thread_opens_with_one_button_and_travels_with_the_campaign(table):
    builder = table.admin.at(await table.thread())
    await builder.slash("combate iniciar", inimigos="2 goblins")
    await builder.slash("inimigo adicionar", nome="Boitatá", oculto=True)
    await builder.slash("inimigo adicionar", [1, 1], nome="Lobo", aliado=True)
    await builder.slash("mapa criar", largura=6, altura=4)
    await builder.slash("mapa terreno", tipo="parede", casas="C1:C2")
    for name, square in (("Goblin 1", "D1"), ("Boitatá", "F4")):
        await builder.slash("mapa posicionar", quem=name, casa=square)
    await builder.slash("combate editar", quem="Goblin 2", nome="Chefe", pv=5)
    await builder.slash("dano", alvo="Goblin 1", pontos=2)
    assert (await builder.slash("encontro salvar", nome="Covil")).private

    other = table.other_server()
    await other.slash(
        "campanha importar", arquivo=("c.json", await (await table.admin.slash("campanha exportar")).file())
    )
    assert "1 **Boitatá** · oculto · F4" in await other.slash("encontro ver", nome="cov")

    await table.admin.slash("bestiario remover", nome="Boitatá")
    opened = await table.admin.press(await table.admin.slash("encontro ver", nome="Covil"), "Iniciar", [5, 1])
    assert "saiu do bestiário" in opened
    state = await table.state()
    assert {(c["name"], c["hp"], c["hidden"], c["side"]) for c in state["combatants"]} == {
        ("Lobo", 3, False, "party"), ("Goblin", 2, False, "enemy"), ("Chefe", 5, False, "enemy"),
        ("Boitatá", 18, True, "enemy"),
    }  # fmt: skip
    assert [await table.get(name, "square") for name in ("Goblin", "Boitatá")] == ["D1", "F4"]
    assert state["map"]["rows"][0] == "..#..." and await table.get("Boitatá", "powers")
    seen = [
        *map(text_of, table.channel.history(viewer=table.ana.member)),
        (await table.ana.slash("combate registro")).text,
    ]
    assert not [text for text in seen if "Boitatá" in text or "Covil" in text]


async def test_a_lineup_rolls_its_counts_at_each_opening_and_is_for_admins(table):
    await table.admin.slash("encontro criar", nome="Matilha", inimigos="1d4+1 lobos, ogro")
    assert "1d4+1 Lobo, 1 Ogro" in await table.admin.slash("encontro listar")
    for command, options in (("encontro listar", {}), ("combate iniciar", {"encontro": "Matilha"})):
        assert "Gerenciar" in await table.gm.slash(command, **options)
    assert await table.gm.suggest("combate iniciar", "encontro") == []
    await table.admin.slash("combate iniciar", [2], encontro="Matilha")
    assert await table.names() == ["Lobo 1", "Lobo 2", "Lobo 3", "Ogro"]
    assert "Removi" in await table.admin.slash("encontro remover", nome="Matilha")


async def test_a_suggestion_starts_the_fight_that_it_rated(sqlite_table):
    table = sqlite_table
    await table.ana.slash("ficha criar", nome="Ana", especialista="Adaga")
    assert "Nenhuma combinação" in await table.admin.slash(
        "encontro sugerir", dificuldade="facil", criaturas="Boitatá"
    )
    offered = await table.admin.slash("encontro sugerir", dificuldade="mortal", criaturas="lobos, Ogro")
    assert offered.private and offered.labels == ["Iniciar 1", "Iniciar 2"]
    await table.admin.press(offered, "Iniciar 1")
    assert "mortal" in (await table.admin.slash("simular", lutas=200)).text.lower()
