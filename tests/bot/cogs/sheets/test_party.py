import json

import pytest

from tests.bot.table import FIRST, LAST


async def with_dog(table):
    await table.ana.slash("ficha criar", nome="Lia")
    await table.ana.slash("ficha criar", nome="Faísca", pv=3, companheiro=True)


async def archive(table):
    return json.loads(await (await table.admin.slash("campanha exportar")).file())


async def current(table):
    return [s["ficha"]["nome"] for s in (await archive(table))["fichas"] if s.get("atual")]


async def test_a_companion_is_never_the_current_sheet(table):
    ana = table.ana
    await ana.slash("ficha criar", nome="Velha")
    await with_dog(table)
    assert "é de companheiro" in await ana.slash("ficha usar", nome="Faísca")
    assert await current(table) == ["Lia"]
    assert "agora é **Velha**" in await ana.slash("ficha editar", companheiro=True)
    await ana.slash("ficha apagar", nome="Velha")
    assert await current(table) == [] and "não tem ficha" in await ana.slash("ficha ver")
    await ana.slash("ficha editar", nome="Lia", companheiro=False)
    assert await current(table) == ["Lia"]


async def test_a_person_has_two_companions_at_most(table):
    await with_dog(table)
    await table.ana.slash("ficha criar", nome="Pajem", companheiro=True)
    before = await archive(table)
    assert "no máximo 2" in await table.ana.slash("ficha criar", nome="Gato", companheiro=True)
    assert "no máximo 2" in await table.admin.slash("ficha editar", nome="Lia", pv=9, companheiro=True)
    assert await archive(table) == before
    assert "Ficha salva" in await table.ana.slash("ficha editar", nome="Pajem", companheiro=True)


@pytest.mark.parametrize("marks_companion", [True, False])
async def test_an_import_gives_each_player_a_current_sheet_that_is_no_companion(table, marks_companion):
    await with_dog(table)
    exported = await archive(table)
    lia, dog = exported["fichas"]

    async def imported(*sheets):
        data = json.dumps(exported | {"nome": "Outra", "fichas": sheets}).encode()
        return await table.admin.slash("campanha importar", arquivo=("c.json", data))

    assert "companheiro a mais" in await imported(*(dog | {"ficha": {"nome": name}} for name in "ABC"))
    await imported(lia | {"atual": False}, dog | {"atual": marks_companion})
    await table.admin.slash("campanha usar", nome="Outra")
    assert (await archive(table))["nome"] == "Outra" and await current(table) == ["Lia"]


async def test_companions_join_with_their_owner_in_one_step_and_are_played_by_them(table):
    ana = table.ana
    await with_dog(table)
    await table.gather([(ana, FIRST + LAST)])
    await table.gm.slash("desfazer")
    assert await table.names() == ["Alvo"]
    await ana.slash("iniciativa", FIRST, quem="Faísca")
    await ana.slash("iniciativa", LAST)
    await ana.slash("ficha criar", nome="Pajem", companheiro=True)
    await ana.slash("iniciativa", LAST)
    assert "já está neste combate" in await table.refused(ana.slash("iniciativa"))
    for name in ("Lia", "Pajem"):
        await ana.slash("combate remover", quem=name)
    await ana.slash("iniciativa")
    assert await table.names() == ["Faísca", "Alvo", "Lia", "Pajem"]
    await table.gm.slash("proximo")
    assert "**Faísca** foca" in await ana.slash("focar")


async def test_a_full_fight_takes_the_owner_without_the_companion(table):
    await with_dog(table)
    await table.gather([], quantidade=99)
    assert "não tem espaço para **Faísca**" in await table.ana.slash("iniciativa", FIRST)


async def test_a_companion_rests_with_its_owner_and_is_simulated(table):
    await with_dog(table)
    await table.admin.slash("dano", alvo="personagens", pontos=1)
    rested = await table.ana.slash("descansar")
    assert "5 → 6/6" in rested and "2 → 3/3" in rested
    assert "Faísca" in await table.admin.slash("simular", inimigos="1 ogro", lutas=100)


async def test_a_trap_on_the_party_spares_a_sheet_that_is_not_in_play(table):
    await table.ana.slash("ficha criar", nome="Reserva")
    await with_dog(table)
    trap = await table.admin.slash("dano", alvo="personagens", pontos=1)
    assert "Lia" in trap and "Faísca" in trap and "Reserva" not in trap
    assert "Reserva" in await table.admin.slash("dano", alvo="Reserva", pontos=1)


async def test_the_gm_rolls_for_everyone_who_is_missing_in_one_step(table):
    await with_dog(table)
    await table.bia.slash("ficha criar", nome="Bia")
    await table.gather([(table.bia, LAST)])
    await table.bia.slash("ficha criar", nome="Reserva")
    assert "Mestre" in await table.refused(table.ana.slash("iniciativa", quem="personagens"))
    assert "um personagem só" in await table.refused(
        table.gm.slash("iniciativa", quem="personagens", arma="Arco")
    )

    await table.admin.slash("iniciativa", FIRST + FIRST, quem="personagens")
    assert await table.names() == ["Lia", "Faísca", "Alvo", "Bia"]
    assert "já no combate" in await table.refused(table.gm.slash("iniciativa", quem="personagens"))
    await table.gm.slash("desfazer")
    assert await table.names() == ["Alvo", "Bia"]


async def test_out_of_turn_an_owner_acts_as_their_character_and_not_as_a_quicker_companion(table):
    ana = table.ana
    await with_dog(table)
    await ana.slash("ficha editar", tracos="Prosa boa")
    await table.gather([(table.bia, FIRST), (ana, [*LAST, *FIRST])])
    await table.gm.slash("proximo")
    await table.bia.slash("proximo")
    assert "**Faísca** faz" in await ana.slash("teste", LAST)
    await ana.slash("proximo")

    assert "**Lia** faz" in await ana.slash("teste", LAST)
    assert "**Lia** faz" in await ana.slash("defesa", LAST)
    assert "Prosa boa" in await ana.press(table.live, "Mais")
    assert "**Lia**" in await ana.press(await ana.slash("focar"), "Deixar")
    assert "**Lia** já está" in await ana.slash("iniciativa")


async def test_between_fights_an_owner_rolls_a_companions_save(sqlite_table):
    table, ana = sqlite_table, sqlite_table.ana
    await with_dog(table)
    await table.admin.slash("condicao", alvo="Faísca", nome="Presa", ate="defesa")
    assert (await table.bia.slash("defesa", alvo="Faísca")).private
    assert (await ana.slash("defesa", alvo="Faísca", dano=1)).private
    await ana.slash("defesa", FIRST, alvo="faisca")
    assert "Presa" not in await ana.slash("ficha ver", nome="Faísca")


async def test_an_owner_who_left_returns_by_a_button_while_their_companion_stays(sqlite_table):
    table, ana = sqlite_table, sqlite_table.ana
    await with_dog(table)
    await table.gather([(ana, [*FIRST, *FIRST])])
    await table.gm.slash("proximo")
    await ana.slash("combate remover", quem="Lia")
    await ana.press(await ana.press(table.live, "Mais"), "Iniciativa")
    assert "Lia" in await table.names()
    await ana.slash("combate remover", quem="Faísca")
    assert "Iniciativa" not in (await ana.press(table.live, "Mais")).labels
