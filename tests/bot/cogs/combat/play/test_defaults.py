"""Rulings of a fight that need the bot: buttons, renames, removals, warnings and erasure."""

from tests.bot.interactions.test_forms import editing_weapon, submit
from tests.bot.table import FIRST, LAST


async def test_the_button_against_death_rolls_only_for_the_dying_characters_player_or_the_gm(table):
    await table.admin.slash("campanha regras", testes_de_morte=True)
    await table.gather([(table.ana, FIRST), (table.bia, LAST)])
    await table.gm.slash("dano", alvo="Ana", pontos=6)
    started = await table.gm.slash("proximo")

    assert "Ana" in await table.refused(table.bia.press(started, "Teste de Defesa"))
    await table.gm.press(started, "Teste de Defesa", [6, 1])
    assert await table.get("Ana") == 1
    await table.refused(
        table.ana.press_even_if_gone(table.live, {"type": 2, "custom_id": "peleja:survive:1:2"})
    )


async def test_a_spell_is_refused_to_an_archer_in_a_fight_and_out_of_one(table):
    await table.ana.slash("ficha criar", nome="Ana", especialista="Arco")

    assert "magia" in await table.ana.slash("atacar", arma="Raio mágico")
    await table.duel()
    assert "magia" in await table.refused(table.ana.slash("atacar", arma="Raio mágico"))
    await table.admin.slash("dar", itens="Raio mágico", alvo="Ana")
    await table.ana.slash("atacar", [6, 6], arma="Raio mágico")
    assert await table.get("Alvo") == 18


async def test_a_weapon_renamed_in_mid_fight_stays_mastered_even_after_an_undo(table):
    await table.duel()
    await table.ana.slash("focar")
    await submit(table.admin, await editing_weapon(table.admin, "Espada longa"), nome="Sabre")
    await table.gm.slash("desfazer")

    await table.ana.slash("atacar", [6, 6, 6], arma="Sabre")

    assert (await table.pointer(), await table.get("Ana", "weapon")) == ((1, "Ana", 1), "Sabre")


async def test_an_encounter_keeps_the_last_numbers_of_a_removed_creature(table):
    await table.admin.slash("bestiario criar", nome="Cuca", pv=5)
    await table.admin.slash("encontro criar", nome="Toca", inimigos="Cuca")
    await table.admin.slash("bestiario editar", nome="Cuca", pv=9)

    assert "Toca" in await table.admin.slash("bestiario remover", nome="Cuca")
    await table.admin.slash("combate iniciar", encontro="Toca")

    assert await table.get("Cuca") == 9
    assert "Cuca" not in await table.exported("bestiario")


async def test_an_import_says_which_creatures_got_the_default_hp(sqlite_table):
    upload = "b.csv", b"nome,pv,dados\nCuca,,2\nSaci,n/a,1\nIara,7,1\n"

    warning = (await sqlite_table.admin.slash("bestiario importar", arquivo=upload)).text.split("⚠️")[1]

    assert ("Cuca" in warning, "Saci" in warning, "Iara" in warning) == (True, True, False)


async def test_between_fights_a_brief_condition_and_an_idle_rest_say_so(table):
    await table.ana.slash("ficha criar", nome="Ana")

    assert "não mudou nada" in await table.ana.slash("descansar")
    assert "próximo combate" in await table.admin.slash("condicao", alvo="Ana", nome="Gripe")
    assert "próximo combate" not in await table.admin.slash(
        "condicao", alvo="Ana", nome="Praga", ate="removida"
    )
    await table.duel()
    refusal = await table.admin.slash("descansar", todos=True)
    assert refusal.private and f"<#{table.channel.id}>" in refusal


async def test_erasure_covers_an_enemy_that_was_handed_over_while_hidden(table):
    await table.duel()
    await table.gm.slash("inimigo adicionar", nome="Sombra", oculto=True)
    await table.gm.slash("combate editar", quem="Sombra", jogador=table.bia)
    await table.gm.slash("inimigo revelar", quem="Sombra")
    await table.gm.slash("proximo")
    await table.bia.slash("acao", descricao="meu segredo")
    assert "meu segredo" in str(await table.rows())

    await table.bia.press(await table.bia.slash("esquecer eu"), "Apagar")

    rows = str(await table.rows())
    assert "meu segredo" not in rows and str(table.bia.member.id) not in rows
