"""The rulings on what players see most: the board, a group's Test, a volley and the summary."""

import pytest

from tests.bot.table import FIRST, LAST, labels_of, parts_of, text_of

BREATH = {"quem": "Boitatá", "poder": "Rastro de fogo-fátuo", "alvo": "personagens", "livre": True}


@pytest.fixture
def t(sqlite_table):
    return sqlite_table


def story(answer):
    return text_of(answer.message).partition("\n### ")[0].split("\n")


def rows(message):
    return [[part["label"] for part in row["components"]] for row in message.components]


async def two_players(t, **enemy):
    await t.gather([(t.ana, FIRST), (t.bia, LAST)], **enemy)
    return await t.gm.slash("proximo")


async def test_the_round_is_named_once_in_a_heading_under_the_story(t):
    started = await two_players(t)
    assert started.text.count("Rodada 1") == 1
    assert "A luta começa.\n### Rodada 1 · Vez de **Ana**\n" in started
    for _ in range(3):
        again = await t.gm.slash("proximo")
    assert again.text.count("Rodada 2") == 1


async def test_the_party_is_together_with_bars_and_the_fallen_enemies_are_one_count(t):
    await two_players(t, quantidade=6, pv=3)
    await t.gm.slash("dano", alvo="Alvo 1, Alvo 3, Bia", pontos=3)
    await t.gm.slash("dano", alvo="Alvo 2", pontos=1)
    await t.gm.slash("proximo")
    assert t.board.split("\n")[-3:] == [
        "`██████` **Ana** 6/6 ✓",
        "`███░░░` **Bia** 3/6",
        "👹 Ferido: Alvo 2 · Ilesos: Alvo 4-6 · 2 caídos",
    ]


async def test_enemies_whose_hp_are_visible_get_bars_too(t):
    await t.admin.slash("campanha regras", pv_inimigos_visiveis=True)
    await t.duel(quantidade=4, pv=4)
    await t.gm.slash("dano", alvo="Alvo 4", pontos=2)
    assert t.board.split("\n")[-2:] == ["`██████` Alvo 1-3 · 4/4", "`███░░░` Alvo 4 · 2/4"]


async def test_a_breath_states_its_stakes_once_and_takes_a_line_for_each_target(t):
    await two_players(t, nome="Boitatá")
    await t.gm.slash("dano", alvo="Bia", pontos=4)
    lines = story(await t.gm.slash("usar", [5, 1, 2, 3], **BREATH))
    assert lines[2:5] == [
        "Teste de Defesa ou **2 de dano**",
        "🎲 **5**✓ · 1  **Ana**: escapa",
        "🎲 2 · 3  **Bia**: 2 de dano, 💀 cai",
    ]
    assert "Teste de Defesa ou **2 de dano**" in await t.ana.slash("combate registro")


async def test_a_secret_power_does_not_say_what_was_at_stake(t):
    await t.admin.slash("poder editar", nome=BREATH["poder"], so_mestre=True)
    await t.admin.slash("combate iniciar", inimigos="1 boitatá")
    for player in (t.ana, t.bia):
        await player.slash("iniciativa", FIRST)
    await t.admin.slash("proximo")
    escaped = await t.admin.slash("usar", [6] * 4, **BREATH)
    assert "**Bia**: 2 sucessos" in escaped and "de dano" not in escaped


@pytest.mark.parametrize("in_fight", [True, False])
async def test_a_save_on_several_names_shared_modifiers_once_and_own_ones_on_the_line(t, in_fight):
    await two_players(t)
    await t.admin.slash("condicao", alvo="Bia", nome="Febre", efeito="desvantagem", ate="removida")
    if not in_fight:
        await t.gm.slash("combate encerrar", motivo="objetivo")
    options = {"alvo": "personagens", "dano": 1, "condicao": "Sono", "tema": "gás", "modo": "vantagem"}
    assert story(await t.admin.slash("defesa", [1, 2, 6, 4], **options))[:3] == [
        "Teste de Defesa (gás) ou **1 de dano** + Sono · Vantagem",
        "🎲 1 · 2 · **6**✓  **Ana**: escapa",
        "🎲 4  **Bia**: 1 de dano (5/6 PV), Sono · Febre",
    ]


async def test_a_power_that_attacks_several_takes_a_line_for_each(t):
    await t.admin.slash("poder criar", nome="Giro", teste="ataque", alvos="varios")
    await t.duel(quantidade=2)
    await t.gm.slash("poder dar", nome="Giro", alvo="Ana")
    lines = story(await t.ana.slash("usar", [5, 1, 1, 1, 1, 1], poder="Giro", alvo="inimigos"))
    assert [line.partition("  ")[2] for line in lines[1:]] == [
        "Ana → **Alvo 1**: **1 de dano**",
        "Ana → **Alvo 2**: erra",
    ]


async def test_a_folded_volley_says_what_dodge_and_cover_did(t):
    await t.duel(quantidade=7, arma="Arco")
    await t.ana.slash("desviar")
    await t.ana.slash("cobertura")
    volley = await t.gm.thumb("Inimigos atacam", [6, 6, 6, 1, 6, 5, 1, 1, 1, 1])
    assert "**Ana**: **1 de dano**, 1 acerto em 7 · Desviar evitou 2 de 3 · Cobertura atrapalhou 7" in volley


async def test_the_gm_is_told_what_the_enemies_button_spends_only_beside_it(t):
    assert "Inimigos atacam" not in await t.duel()
    offer = await t.ana.slash("proximo")
    assert "**Inimigos atacam**: cada um ataca com 1 Ação" in offer and "Todas as Ações" in offer.labels
    assert "Inimigos atacam" not in await t.gm.slash("combate registro")
    played = await t.gm.slash("inimigo atacar", [1, 1])
    assert "Inimigos atacam" not in played and "Todas as Ações" not in played


@pytest.mark.parametrize("has_map", [True, False])
async def test_the_reward_shares_a_row_of_at_most_three(t, has_map):
    await t.gather([], quantidade=4)
    await t.ana.slash("iniciativa", FIRST, arma="Arco")
    if has_map:
        await t.gm.slash("mapa criar", largura=4, altura=4)
    await t.gm.slash("proximo")
    first, second = rows((await t.ana.slash("atacar", [5, 1, 1], alvo="Alvo 3")).message)
    assert len(first) == 3 and "Alvo 3 🩸" in first and first[-1] == "+1 de dano"
    assert second == ["Focar", "Desviar", "Mais…"]


async def test_the_board_says_who_may_go_before_the_dying_and_the_summary_what_is_left(t):
    await t.admin.slash("campanha regras", testes_de_morte=True)
    await t.gather([(t.ana, FIRST), (t.bia, FIRST)])
    await t.gm.slash("condicao", alvo="personagens, Alvo", nome="Medo")
    await t.gm.slash("condicao", alvo="Bia", nome="Febre", ate="descanso")
    await t.gm.slash("dano", alvo="Ana", pontos=6)
    assert "contra a morte · pode agir antes: **Bia**" in await t.gm.slash("proximo")

    summary = await t.gm.slash("combate encerrar", motivo="objetivo")
    assert "Condições que terminam: Medo (Ana, Bia)." in summary and "Febre" not in summary
    assert "**Ana** ainda está morrendo." in summary
    assert (await t.bia.press(summary, "Teste de Defesa: Ana")).private
    assert "falha" in await t.gm.press(summary, "Teste de Defesa: Ana", [1, 1])
    assert "se levanta" in await t.ana.press(summary, "Teste de Defesa: Ana", [6])


async def test_a_distraction_shows_no_die_that_could_pass_for_the_players(t):
    await t.duel()
    resisted = await t.ana.slash("distrair", [6], alvo="Alvo")
    assert "❌ **Alvo** não se distrai." in resisted and "Alvo tira 6" in resisted and "🎲" not in resisted
    assert "✅ **Alvo** se distrai" in await t.ana.slash("distrair", [2], alvo="Alvo")


async def test_a_failure_to_heal_oneself_names_the_healer_once(t):
    await t.ana.slash("ficha criar", nome="Ana", poderes="Benzedura")
    await t.duel()
    await t.gm.slash("dano", alvo="Ana", pontos=2)
    assert "**Ana** não consegue se curar." in await t.ana.slash(
        "usar", [1, 1], poder="Benzedura", alvo="Ana"
    )


async def test_no_page_of_the_log_is_short(t):
    await t.duel(pv=99)
    for _ in range(16):
        await t.gm.slash("dano", alvo="Alvo", pontos=1)
    first = await t.ana.press(await t.gm.slash("combate encerrar", motivo="objetivo"), "Registro")
    assert "`1` " in first and "`11` " in first and "`12` " not in first
    last = await t.ana.slash("combate registro")
    assert "`12` " in last and "`21` " in last and "`11` " not in last


async def test_showing_a_roll_to_the_gm_keeps_the_moves_on_screen(t):
    await t.duel()
    await t.ana.press(await t.ana.slash("teste", [1, 1], secreto=True), "Mostrar ao Mestre")
    assert {"Abrir (Mestre)", "Focar"} <= set(labels_of(t.ana.newest))


async def test_the_move_picker_has_a_map_only_if_the_live_one_shows_another_reach(t):
    await t.gather([(t.ana, FIRST), (t.bia, FIRST)])
    await t.gm.slash("mapa criar", largura=12, altura=4)
    await t.gm.slash("mapa posicionar", quem="Bia", casa="D1")
    await t.gm.slash("proximo")
    assert not (await t.ana.slash("mover")).message.attachments
    assert (await t.bia.slash("mover")).message.attachments


async def test_with_more_squares_than_options_the_move_picker_keeps_its_buttons_and_every_square(t):
    await t.duel()
    await t.gm.slash("mapa criar", largura=15, altura=15)
    await t.gm.slash("mapa posicionar", quem="Ana", casa="G7")
    picker = await t.ana.slash("mover")
    assert parts_of(picker.message)[0]["label"].startswith("👣 Alvo")
    columns = [label for label in picker.labels if label.startswith("Coluna")]
    assert columns == ["Coluna B", "Coluna L"] and len(picker.labels) == 1 + 2 + 120 - 22
    assert "para L12" in await t.ana.press(await t.ana.press(picker, "Coluna L"), "L12")


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_tidied_message_has_no_countdown(t, restarts):
    await t.admin.slash("campanha ritmo", prazo="2d")
    called = await t.duel()
    assert ":R>" in called
    if restarts:
        await t.restart()
    await t.ana.slash("focar")
    assert t.now(called).content == ("" if restarts else f"<@{t.ana.member.id}>, sua vez")


async def test_the_panel_describes_several_enemies_in_the_plural(table):
    await table.gm.slash("combate iniciar", inimigos="6 goblins, 1 ogro")
    panel = await table.gm.slash("combate painel")
    assert "**Goblin 1-6** · ilesos\n" in panel and "**Ogro** · ileso\n" in panel


async def test_a_tidied_call_to_join_names_no_button(table):
    await table.ana.slash("ficha criar", nome="Ana")
    await table.gm.slash("combate iniciar")
    call = await table.gm.slash("iniciativa", quem="personagens")
    await table.ana.press(call, "Iniciativa", FIRST)
    assert table.now(call).content.endswith("falta rolar a Iniciativa para entrar no combate.")


async def test_the_campaign_screen_keeps_its_pace_out_of_the_list_of_house_rules(table):
    await table.admin.slash("campanha regras", dano_minimo=True)
    await table.admin.slash("campanha ritmo", prazo="2d")
    screen = await table.admin.slash("campanha ver")
    assert "**2 d**\n### Regras da casa\n- Um acerto causa pelo menos 1 de dano\n\n" in screen
