from tests.bot.table import FIRST, parts_of


async def test_a_player_gets_only_the_diary(sqlite_table):
    assert (await sqlite_table.ana.slash("campanha ver")).labels == ["Diário"]
    assert "Novo combate" in (await sqlite_table.admin.slash("campanha ver")).labels


async def test_the_screen_outlasts_what_its_buttons_do(table):
    admin = table.admin
    await table.ana.slash("ficha criar", nome="Ana")
    await admin.slash("dano", alvo="Ana", pontos=4)
    home = await admin.slash("campanha ver")

    assert "Adaga" in await admin.press(home, "Armas")
    assert "Iniciar" in (await admin.press(home, "Encontros")).labels
    assert "PO ×35" in await admin.fill(await admin.press(home, "Dar"), itens="35 PO", alvo=["Ana"])
    rested = await admin.press(home, "Descansar")
    assert "2 → 6/6" in rested and "**Ana** 6/6" in rested
    await admin.press(home, "Novo combate")
    await table.ana.slash("iniciativa", FIRST)

    assert await table.names() == ["Ana"]
    assert "já tem um combate" in await table.refused(admin.press(home, "Novo combate"))


async def test_the_rules_select_switches_only_what_its_admin_changed(table):
    admin = table.admin
    await admin.slash("campanha regras", dano_minimo=True)
    rules = await admin.press(await admin.slash("campanha ver"), "Regras")
    await admin.slash("campanha regras", dados_fisicos=True)

    await admin.select(rules, "Quem cai")

    again = await admin.press(await admin.slash("campanha ver"), "Regras")
    (select,) = (part for part in parts_of(again.message) if "options" in part)
    switched_on = [option["value"] for option in select["options"] if option.get("default")]
    assert len(switched_on) == 2 and "dados_fisicos" in switched_on and "dano_minimo" not in switched_on


async def test_a_screen_of_another_campaign_is_refused(sqlite_table):
    admin = sqlite_table.admin
    home = await admin.slash("campanha ver")
    await admin.slash("campanha criar", nome="Outra")
    for label in ("Novo combate", "Regras", "Descansar"):
        answer = await admin.press(home, label)
        assert answer.private and "campanha" in answer
    assert await sqlite_table.stored() is None


async def test_a_refused_form_leaves_both_home_screens_in_place(sqlite_table):
    admin, ana = sqlite_table.admin, sqlite_table.ana
    home, sheet = await admin.slash("campanha ver"), await ana.slash("ficha criar", nome="Ana")
    for person, screen, label, answers in (
        (admin, home, "Dar", {"itens": "0 PO", "alvo": ["Ana"]}),
        (ana, sheet, "Nova", {"companheiro": ["nao"], "nome": "Ana", "pv": "6"}),
    ):
        refusal = await person.fill(await person.press(screen, label), **answers)
        again = await person.fill(await person.press(refusal, "Corrigir"), **answers)
        assert again.message.id == refusal.message.id != screen.message.id
