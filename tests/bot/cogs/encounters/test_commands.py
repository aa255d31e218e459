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
    assert "\n**Boitatá** · oculto · F4" in await other.slash("encontro ver", nome="cov")

    await table.admin.slash("bestiario remover", nome="Boitatá")
    opened = await table.admin.press(await table.admin.slash("encontro ver", nome="Covil"), "Iniciar")
    assert "saiu do bestiário" in opened
    state = await table.state()
    assert {(c["name"], c["hp"], c["hidden"], c["side"]) for c in state["combatants"]} == {
        ("Lobo", 3, False, "party"), ("Goblin 1", 2, False, "enemy"), ("Chefe", 5, False, "enemy"),
        ("Boitatá", 18, True, "enemy"),
    }  # fmt: skip
    assert [await table.get(name, "square") for name in ("Goblin 1", "Boitatá")] == ["D1", "F4"]
    assert state["map"]["rows"][0] == "..#..." and await table.get("Boitatá", "powers")
    seen = [
        *map(text_of, table.channel.history(viewer=table.ana.member)),
        (await table.ana.slash("combate registro")).text,
    ]
    assert not [text for text in seen if "Boitatá" in text or "Covil" in text]


async def test_a_lineup_rolls_its_counts_at_each_opening_and_is_for_admins(table):
    await table.admin.slash("encontro criar", nome="Matilha", inimigos="1d4+1 lobos, ogro")
    assert "Lobo ×1d4+1, Ogro" in await table.admin.slash("encontro listar")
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


async def test_an_encounter_opens_as_it_was_saved_also_after_an_export(table):
    admin = table.admin
    await admin.slash("combate iniciar", inimigos="3 lobos, 1 ogro", titulo="No rio")
    await admin.slash("inimigo adicionar", [5, 1], nome="Guia", pv=4, dados=2, aliado=True)
    await admin.slash("inimigo adicionar", nome="Lobo", resistencia=2)
    await admin.slash("inimigo adicionar", nome="Goblin", quantidade=2, oculto=True)
    await admin.slash("combate remover", quem="Lobo 1")
    await admin.slash("mapa criar", largura=6, altura=6)
    await admin.slash("mapa posicionar", quem="Goblin 2", casa="C3")
    await admin.slash("combate editar", quem="Lobo 2", pv=9, acoes=3, arma="Arco")
    await admin.slash("combate editar", quem="Ogro", ordem="antes", nome="Brutus", arma="-")
    await admin.slash("combate editar", quem="Goblin 1", aliado=True)
    await admin.slash("condicao", alvo="Lobo 3", nome="Dormindo", efeito="sem_acao", rodadas=2, ate="defesa")
    await admin.slash("poder dar", nome="Garrafada", alvo="Brutus", usos=3)
    saved, numbers = await table.state(), (await admin.tap("Mestre")).text
    await admin.slash("dano", alvo="Lobo 2", pontos=1)
    await admin.slash("encontro salvar", nome="Covil")
    await admin.slash("combate encerrar", motivo="objetivo")
    export = await (await admin.slash("campanha exportar")).file()
    await admin.slash("campanha importar", arquivo=("c.json", export))

    await admin.slash("combate iniciar", encontro="Covil")

    opened = await table.state()
    assert [opened[part] for part in ("title", "combatants", "map")] == [
        saved[part] for part in ("title", "combatants", "map")
    ]
    assert (await admin.tap("Mestre")).text == numbers
    assert "Lobo 5" in await admin.slash("inimigo adicionar", nome="Lobo")


async def test_a_saved_creature_follows_the_bestiary_in_all_that_was_not_edited(sqlite_table):
    table, admin = sqlite_table, sqlite_table.admin
    await admin.slash("combate iniciar", inimigos="2 lobos")
    await admin.slash("combate editar", quem="Lobo 2", nome="Alfa", pv=9)
    assert "**Alfa** · 9 PV" in await admin.slash("encontro salvar", nome="Covil")
    await admin.slash("combate encerrar")
    await admin.slash("bestiario editar", nome="Lobo", pv=5, acoes=4)

    await admin.slash("combate iniciar", encontro="Covil", titulo="Outro")

    state = await table.state()
    assert [(c["name"], c["hp"], c["actions"]) for c in state["combatants"]] == [
        ("Lobo 1", 5, 4),
        ("Alfa", 9, 4),
    ]
    assert state["title"] == "Outro"


async def test_saving_over_an_encounter_is_undone_once_even_after_a_restart(table):
    admin = table.admin
    await admin.slash("encontro criar", nome="Covil", inimigos="2 lobos")
    await admin.slash("combate iniciar", inimigos="1 ogro")
    first = await admin.slash("encontro salvar", nome="covil")
    await admin.slash("inimigo adicionar", nome="Goblin")
    second = await admin.slash("encontro salvar", nome="covil")
    await table.restart()

    assert "nada foi desfeito" in await admin.press(first, "Desfazer")
    await admin.press(second, "Desfazer")

    shown = await admin.slash("encontro ver", nome="Covil")
    assert "Ogro" in shown and "Goblin" not in shown and "Desfazer" not in shown.labels


async def test_an_encounters_button_opens_only_what_it_showed(sqlite_table):
    table, admin = sqlite_table, sqlite_table.admin
    await admin.slash("encontro criar", nome="Covil", inimigos="2 lobos")
    card, listed = await admin.slash("encontro ver", nome="Covil"), await admin.slash("encontro listar")
    await admin.slash("encontro remover", nome="Covil")
    await admin.slash("encontro criar", nome="Covil", inimigos="3 lobos")
    assert "mudou depois" in await admin.press(card, "Iniciar")

    await admin.slash("campanha criar", nome="Outra")
    await admin.slash("encontro criar", nome="Covil", inimigos="2 lobos")
    for message in (card, listed):
        assert "campanha" in (refusal := await admin.press(message, "Iniciar")) and refusal.private
    assert "fights" not in await table.rows()


async def test_what_only_an_encounter_uses_still_works_there_once_removed(table):
    admin = table.admin
    await admin.slash("arma criar", nome="Tridente", grupo="pesada")
    await admin.slash("poder criar", nome="Jato", dano=1)
    await admin.slash("traco criar", nome="Escamas", pv=3)
    await admin.slash("bestiario criar", nome="Tritão", tracos="Escamas")
    await admin.slash("combate iniciar", inimigos="1 tritão")
    await admin.slash("combate editar", quem="Tritão", arma="Tridente")
    await admin.slash("poder dar", nome="Jato", alvo="Tritão")
    await admin.slash("encontro salvar", nome="Lago")
    saved = (await table.state())["combatants"]
    await admin.slash("combate encerrar")
    await admin.slash("bestiario remover", nome="Tritão")

    for kind, name in (("arma", "Tridente"), ("poder", "Jato"), ("traco", "Escamas")):
        assert "**Lago**" in await admin.slash(f"{kind} remover", nome=name)

    await admin.slash("combate iniciar", encontro="Lago")
    assert (await table.state())["combatants"] == saved


async def test_many_encounters_are_listed_in_pages(sqlite_table):
    admin = sqlite_table.admin
    for number in range(13):
        await admin.slash("encontro criar", nome=f"Sala {number:02}", inimigos="1 lobo")
    first = await admin.slash("encontro listar")
    assert "Sala 11" in first and "Sala 12" not in first
    assert "Sala 12" in await admin.press(first, first.labels[1])
