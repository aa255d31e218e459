from bot.cogs.sheets import characters
from tests.bot.table import FIRST


async def test_a_sheet_takes_its_groups_and_its_hand_from_the_mastered_weapons(table):
    made = await table.ana.slash("ficha criar", nome="Lia", especialista="arco, ADAGA")
    assert made.private and "6/6 PV" in made and "**Arco** **3d6**" in made
    assert "Proficiente (2d6): à distância, leve" in made
    made = await table.ana.slash("ficha criar", nome="Rui", proficiente="Armas pesadas, dist", resistencia=1)
    assert "**Desarmado**" in made and "pesada, à distância" in made and "resistência 1" in made

    for options, reason in (
        ({"nome": "LIA"}, "já tem uma ficha"),
        ({"nome": "Zé", "especialista": "Desarmado"}, "Ninguém pode ser Especialista"),
        ({"nome": "Zé", "proficiente": "mágica"}, "Não encontrei"),
        ({"nome": "Zé", "tracos": "Forte"}, "Não encontrei"),
    ):
        assert reason in await table.bia.slash("ficha criar", **options)
    assert "Você não tem ficha" in await table.bia.slash("ficha ver")


async def test_a_player_keeps_several_sheets_and_one_is_current(table):
    for name in ("Lia", "Rui"):
        await table.ana.slash("ficha criar", nome=name)
    await table.bia.slash("ficha criar", nome="Bruna")
    assert "**Rui**" in await table.ana.slash("ficha ver")
    await table.ana.slash("ficha usar", nome="li")
    lines = (await table.ana.slash("ficha listar")).text.splitlines()[1:]
    assert [(line.split("**")[1], "atual" in line) for line in lines] == [
        ("Lia", True),
        ("Rui", False),
        ("Bruna", False),
    ]
    assert "Não encontrei" in await table.ana.slash("ficha usar", nome="Bruna")
    await table.ana.slash("ficha apagar", nome="Lia")
    assert "**Rui**" in await table.ana.slash("ficha ver")


async def test_an_edit_changes_only_what_it_names_and_is_the_owners_or_an_admins(table):
    await table.ana.slash("ficha criar", nome="Lia", especialista="arco", bonus_dano=1)
    await table.bia.slash("ficha criar", nome="Bruna")
    edited = await table.ana.slash("ficha editar", novo_nome="Lis", pv=9)
    for kept in ("**Lis**", "9/9 PV", "+1 de dano", "**Arco** **3d6**"):
        assert kept in edited
    assert "já tem uma ficha" in await table.ana.slash("ficha editar", novo_nome="bruna")
    for command in ("ficha editar", "ficha apagar"):
        assert "de outra pessoa" in await table.bia.slash(command, nome="Lis")

    await table.admin.slash("ficha editar", nome="lis", especialista="-", arma="nenhuma", bonus_dano=0)
    seen = await table.bia.slash("ficha ver", nome="Lis")
    assert "**Desarmado**" in seen and "Especialista" not in seen and "com qualquer arma" not in seen


async def test_wounds_last_from_fight_to_fight_until_a_rest(table):
    await table.ana.slash("ficha criar", nome="Lia", pv=10)
    await table.duel()
    await table.gm.slash("dano", alvo="Lia", pontos=9)
    await table.gm.slash("combate encerrar")
    rested = await table.ana.slash("descansar", horas=2)
    assert "1 → 3/10 PV" in rested and not rested.private

    await table.gm.slash("combate iniciar")
    assert "3/10 PV" in await table.ana.slash("iniciativa", FIRST)
    assert "não pode descansar" in await table.ana.slash("descansar", horas=6)
    await table.gm.slash("combate encerrar")
    assert "3 → 10/10 PV" in await table.ana.slash("descansar", horas=6)


async def test_between_fights_admins_wound_heal_and_rest_everyones_sheets(table):
    await table.ana.slash("ficha criar", nome="Lia", pv=10)
    await table.bia.slash("ficha criar", nome="Bruna")
    assert "/campanha mestre" in await table.ana.slash("dano", alvo="Bruna", pontos=1)
    hurt = await table.admin.slash("dano", alvo="lia, bruna", pontos=8)
    assert "10 → 2/10" in hurt and "6 → 0/6" in hurt and not hurt.private
    assert "2 → 5/10" in await table.admin.slash("curar", alvo="lia", pontos=3)
    assert "Não há ficha" in await table.admin.slash("descansar")
    rested = await table.admin.slash("descansar", todos=True)
    assert "5 → 10/10" in rested and "0 → 6/6" in rested


async def test_an_open_fight_keeps_its_copy_of_a_sheet_that_is_edited_or_deleted(table):
    await table.duel()
    assert "segue com a ficha anterior" in await table.ana.slash("ficha editar", pv=30, bonus_dano=9)
    await table.ana.slash("ficha apagar", nome="Ana")
    await table.ana.slash("atacar", [5, 1, 1])
    assert (await table.get("Ana"), await table.get("Alvo")) == (30, 19)
    assert "Fim do combate" in await table.gm.slash("combate encerrar")


async def test_a_player_has_a_quota_of_sheets_and_an_admin_has_none(sqlite_table, monkeypatch):
    monkeypatch.setattr(characters, "QUOTA", 2)
    for number in range(3):
        player = await sqlite_table.ana.slash("ficha criar", nome=f"Clone {number}")
        admin = await sqlite_table.admin.slash("ficha criar", nome=f"Figurante {number}")

    assert "até 2 fichas" in player and "criada" in admin


async def test_a_list_past_the_limit_is_refused_before_any_name_is_looked_up(sqlite_table):
    assert "até 200 itens" in await sqlite_table.ana.slash(
        "ficha criar", nome="Ana", especialista="a," * 3000
    )
