"""What a live message says: the story of a step, and the board under it."""

from tests.bot.table import FIRST, LAST, labels_of, text_of


def story_lines(answer):
    return text_of(answer.message).partition("\n### ")[0].split("\n")


async def test_the_story_comes_first_then_the_round_the_turn_and_everyones_state(table):
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    assert "pode agir antes: **Bia**" in await table.gm.slash("proximo")
    await table.ana.slash("focar")
    await table.gm.slash("condicao", alvo="Alvo", nome="Cego", rodadas=2)
    await table.gm.slash("dano", alvo="Ana, Alvo", pontos=2)

    story, _gap, board = table.board.partition("\n### ")
    assert "sofre 2" in story and "18" not in table.board
    for fact in ("Rodada 1", "1 Ação", "**Ana** 4/6", "Foco", "**Bia** 6/6", "Ferido", "Cego"):
        assert fact in board


async def test_enemies_are_grouped_by_health_and_their_buttons_stay_in_order(sqlite_table):
    table = sqlite_table
    await table.duel(quantidade=3)
    await table.gm.slash("dano", alvo="Alvo 2", pontos=1)
    await table.ana.thumb("Focar")
    assert "Ilesos: Alvo 1, Alvo 3 · Ferido: Alvo 2" in table.board
    assert labels_of(table.live)[:3] == ["Alvo 1", "Alvo 2 🩸", "Alvo 3"]


async def test_past_eight_enemies_the_board_counts_them_and_the_panel_lists_them(sqlite_table):
    table = sqlite_table
    await table.duel(quantidade=8)
    assert "Alvo 1-8" in table.board
    await table.gm.slash("inimigo adicionar", nome="Ogro", pv=9)
    await table.gm.slash("dano", alvo="Alvo 1, Ogro", pontos=8)
    await table.ana.thumb("Focar")
    assert (
        "1 ferido · 7 ilesos · 1 por um fio" in table.board
        and "Alvo" not in table.board
        and "Ogro" not in table.board
    )

    listed = await table.bia.slash("combate painel")
    assert all(name in listed for name in ("Ana", "Alvo 1", "Alvo 2-8", "Ogro"))


async def test_a_volley_takes_one_line_for_all_movement_and_one_for_each_attack(sqlite_table):
    table = sqlite_table
    await table.duel(quantidade=3, dados=1)
    await table.gm.slash("mapa criar", largura=6, altura=4)
    await table.gm.slash("mapa posicionar", quem="Ana", casa="B2")
    await table.ana.slash("proximo")

    lines = story_lines(await table.gm.thumb("Inimigos atacam", [6, 1, 1]))

    assert ["Alvo 1-3" in line for line in lines if "👣" in line] == [True]
    attacks = [line for line in lines if "🎲" in line]
    assert [("1 de dano" in line, f"Alvo {n}" in line) for n, line in enumerate(attacks, 1)] == [
        (True, True),
        (False, True),
        (False, True),
    ]


async def test_past_six_attacks_each_target_takes_a_line_and_the_dice_stay_in_the_log(sqlite_table):
    table = sqlite_table
    await table.duel(quantidade=7, dados=1)
    await table.ana.slash("proximo")
    volley = await table.gm.thumb("Inimigos atacam", [6, 6, 1, 1, 1, 1, 1])
    assert "**Ana**: **2 de dano**, 2 acertos em 7" in volley and "🎲" not in volley
    assert (await table.ana.slash("combate registro")).text.count("🎲") >= 7


async def test_the_winning_blow_starts_no_round_and_the_end_can_be_undone(table):
    await table.gather([(table.ana, LAST)], pv=1)
    for _ in range(2):
        await table.gm.slash("proximo")
    await table.ana.thumb("Focar")

    blow = await table.ana.thumb("Alvo", [6, 1, 1])
    assert "Rodada 1" in blow and "Rodada 2" not in blow
    ended = await table.gm.thumb("Encerrar")
    assert "1 rodada" in ended.text.lower() and "Vitória" in ended

    await table.gm.thumb("Desfazer")
    assert "Encerrar" in labels_of(table.live) and len(table.boards) == 1


async def test_opening_names_the_campaign_only_on_a_server_with_several(sqlite_table):
    table = sqlite_table
    assert "Campanha" not in await table.gm.slash("combate iniciar")
    await table.gm.slash("combate encerrar")
    await table.admin.slash("campanha criar", nome="Litoral")
    assert "Litoral" in await table.gm.slash("combate iniciar")


async def test_a_healing_picker_shows_hp(sqlite_table):
    table = sqlite_table
    await table.admin.slash("poder criar", nome="Reza", cura=2)
    await table.ana.slash("ficha criar", nome="Ana", poderes="Reza")
    await table.gather([(table.ana, FIRST), (table.bia, LAST)])
    await table.gm.slash("proximo")
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await table.gm.slash("dano", alvo="Bia", pontos=4)
    labels = (await table.ana.slash("usar", poder="Reza")).labels
    for name, hp in (("Ana", "5/6"), ("Bia", "2/6")):
        assert any(name in label and hp in label for label in labels)
