from tests.bot.table import FIRST, labels_of, text_of


async def test_public_text_follows_the_campaign_and_private_text_the_client(table):
    gm, ana = table.gm.speaking("en-GB"), table.ana.speaking("en-US")
    panel, notice = (await gm.slash("combate iniciar", inimigos="saci")).messages
    assert "Iniciativa" in text_of(panel) and "Not in the bestiary" in text_of(notice)
    joined = await ana.slash("iniciativa", FIRST)
    assert "rola a Iniciativa" in joined and "Em punho" in joined and "Fiz uma ficha" in joined
    assert "faz um Teste" in await ana.slash("teste", [1, 1])
    assert "makes a Test" in await ana.slash("teste", [1, 1], secreto=True)
    await table.bia.slash("ficha criar", nome="Bia")
    assert "Descanso" in await table.admin.speaking("en-US").slash("descansar", todos=True)
    assert "Round 1 has not begun" in await ana.slash("focar")
    assert "Round 1 has not begun" in await ana.tap("Focar")


async def test_an_english_campaign_speaks_english_to_the_table_and_to_other_languages(table):
    french = table.ana.speaking("fr")
    assert "Não há combate" in await french.slash("focar")
    assert "Language: English" in await table.admin.slash("campanha idioma", idioma="en")
    assert "There is no fight" in await french.slash("focar")
    assert "Não há combate" in await table.ana.slash("focar")
    assert "How to play" in await french.slash("ajuda")

    assert "**Ana**'s turn" in await table.duel()
    assert "Focus" in labels_of(table.live) and "Round 1" in text_of(table.live)
    assert "More…" in (await table.ana.slash("atacar", [5, 1, 1])).labels
    assert "rolls" in await table.ana.slash("rolar", [1], expressao="d6")
    assert {"name": "Unarmed", "value": "Desarmado"} in await french.suggest("atacar", "arma")
    assert "Unarmed" in await french.slash("atacar", [1], arma="unarmed")


async def test_a_refused_option_is_named_as_the_client_shows_it(table):
    english = table.ana.speaking("en-US")
    assert "`descricao`" in await table.ana.slash("teste", descricao="x" * 1501)
    assert "`description`" in await english.slash("teste", descricao="x" * 1501)
    assert "`name`" in await english.slash("ficha criar", nome="\u200b")


async def test_a_refused_number_is_named_as_the_client_shows_it(table):
    refusal = await table.ana.speaking("en-US").slash("ficha criar", nome="Lia", resistencia=-1)
    assert "`resistance` must be at least 0" in refusal
