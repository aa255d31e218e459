import re

from bot.interactions import guards
from bot.interactions.guards import DOUBLE_CLICK_SECONDS
from tests.bot.table import FIRST, LAST, drawn, labels_of, parts_of, text_of

MISS = [1, 1, 1]


async def test_a_whole_fight_is_played_by_buttons_through_a_restart(table):
    gm, ana = table.gm, table.ana
    await gm.slash("combate iniciar", inimigos="2 cultistas")
    weapons = await ana.tap("Iniciativa")
    assert weapons.private and "Desarmado" not in weapons.labels
    assert "Especialista (3d6): Arco" in await ana.press(weapons, "Arco", FIRST)
    await gm.tap("Próximo")
    await ana.tap("Focar")
    targets = await ana.tap("Atacar")
    assert targets.private and targets.labels == ["Cultista 1", "Cultista 2"]

    await table.restart()
    assert "**Cultista 2** cai" in await ana.press(targets, "Cultista 2", [4, 4, 1])
    await gm.tap("Inimigos atacam", [5])
    assert await table.pointer() == (2, "Ana", 2) and await table.get("Ana") == 5
    await ana.tap("Desviar")
    await gm.tap("Desfazer")
    hit = await ana.tap("Atacar", [5, 1, 1])
    assert "Não resta inimigo" in await ana.press(hit, "Cultista 1 🩸", [5, 1, 1])
    assert "Objetivo cumprido" in await gm.press(await gm.tap("Encerrar"), "Objetivo")
    assert labels_of(table.live) == ["Novo combate", "Registro", "Desfazer"]
    assert "O combate começa" in await ana.tap("Registro")


async def test_four_players_and_six_goblins_play_a_round_in_nine_taps_from_the_newest_message(table):
    gm, players = table.gm, [table.ana, table.bia, table.person("Caio"), table.person("Davi")]
    await gm.slash("combate iniciar")
    await gm.fill(await gm.thumb("Pôr inimigos"), lineup="6 goblins")
    for player in players:
        await player.thumb("Iniciativa")
        await player.thumb("Adaga", FIRST)
    await gm.thumb("Próximo")
    table.taps = 0
    for player in players:
        await player.thumb("Goblin", [6, 6, 1])
        await player.thumb("Goblin", MISS)
    await gm.thumb("Inimigos atacam", [1, 1])
    assert table.taps == 9 and await table.pointer() == (2, "Ana", 2)

    for _ in range(2):
        await table.ana.thumb("Goblin", [6, 6, 1])
    assert "Vitória" in await gm.thumb("Encerrar")
    await gm.thumb("Novo combate")
    ended, opened = [m for m in table.channel.history() if set(labels_of(m)) - {"+1 de dano"}]
    assert "Vitória" in text_of(ended) and "Iniciativa" in labels_of(opened) and opened.id == gm.newest.id


async def test_targets_are_marked_and_a_refusal_brings_the_buttons_along(table):
    await table.gather([(table.ana, FIRST), (table.bia, LAST)], quantidade=6)
    await table.gm.slash("proximo")
    await table.gm.slash("cobertura", quem="Alvo 1", livre=True)
    await table.gm.slash("dano", alvo="Alvo 5", pontos=1)
    await table.gm.slash("distrair", [1], quem="Bia", alvo="Alvo 6", livre=True)
    await table.ana.thumb("Focar")
    assert "já tem Foco" in await table.refused(table.ana.tap("Focar"))
    assert labels_of(table.ana.newest) == ["Alvo 1 🧱", "Alvo 5 🩸", "Alvo 6 💫", "Desviar", "Mais…"]
    assert (await table.bia.slash("focar")).labels == ["Deixar para a minha vez"]


async def test_a_move_refused_for_its_options_brings_the_buttons_to_whoever_is_up(sqlite_table):
    table, endless = sqlite_table, "a" * 1501
    await table.duel()
    refusal = await table.ana.slash("atacar", descricao=endless)
    assert "1500 caracteres" in refusal and refusal.labels == ["Alvo", "Focar", "Desviar", "Mais…"]
    assert not (await table.bia.slash("atacar", descricao=endless)).labels


async def test_all_actions_uses_every_action_and_enemies_attack_only_one(table):
    await table.gather([(table.ana, LAST)], dados=1, acoes=4)
    await table.gm.slash("proximo")
    assert (await table.gm.thumb("Inimigos atacam", [1])).text.count("erra") == 1
    await table.ana.press(await table.ana.thumb("Mais"), "Terminar Turno")
    assert (await table.gm.thumb("Todas as Ações", [1] * 4)).text.count("erra") == 4


async def test_whoever_follows_a_spent_turn_may_pass_their_own(table):
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("proximo")
    for label in ("Focar", "Desviar"):
        await table.ana.thumb(label)
    await table.bia.press(await table.bia.thumb("Mais"), "Terminar Turno")
    assert await table.pointer() == (1, "Alvo", 2)


async def test_a_picker_that_was_left_open_is_retired_by_its_readers_next_move(table):
    await table.duel(quantidade=2)
    picker = await table.ana.slash("atacar")
    await table.ana.slash("focar")
    assert not picker.labels


async def test_dice_have_faces_and_commands_can_be_tapped_but_files_have_text(table):
    await table.duel()
    hit = drawn((await table.ana.slash("atacar", [6, 2, 5])).message)
    assert re.search(r"<:dado6_sucesso:\d+> <:dado2:\d+> <:dado5_sucesso:\d+> →", hit)
    assert re.search(r"</combate painel:\d+>", drawn((await table.gm.slash("combate iniciar")).message))
    await table.restart()
    assert len([r for r in table.requests("POST") if r.path.endswith("/emojis")]) == 8
    story = await (await table.gm.slash("combate exportar", formato="md")).file()
    assert "🎲 **6**✓ · 2 · **5**✓" in story.decode()


async def test_every_other_action_has_a_button(table):
    ana = table.ana
    await table.duel(quantidade=2)
    await table.gm.slash("combate editar", quem="Ana", acoes=7)
    assert "busca cobertura" in await ana.tap("Cobertura")
    assert "se move" in await ana.tap("Mover")
    assert "distrair **Alvo 2**" in await ana.press(await ana.tap("Distrair"), "Alvo 2", [1])
    assert "guarda Espada longa" in await ana.press(await ana.tap("Mais"), "Guardar")
    assert "saca Arco" in await ana.press(await ana.press(await ana.tap("Mais"), "Sacar"), "Arco")
    more = await ana.tap("Mais")
    assert "Escalo o muro" in await ana.fill(await ana.press(more, "Teste"), "Escalo\no muro", [5, 1])

    more = await ana.tap("Mais")
    asked = await ana.press(more, "Outra Ação")
    assert (await ana.fill(await ana.press(more, "Outra Ação"), "\u200b")).private
    await table.restart()
    assert "Bebo a poção" in await ana.fill(asked, "Bebo a poção")
    assert await table.pointer() == (1, "Ana", 0)


async def test_a_button_checks_who_pressed_it(table):
    await table.gather([(table.ana, FIRST), (table.bia, LAST)], quantidade=2)
    assert "Só o Mestre" in await table.refused(table.ana.tap("Próximo"))
    await table.gm.tap("Próximo")
    hit = await table.ana.slash("atacar", [5, 1, 1], alvo="Alvo 1", modo="vantagem")
    for label in ("Próximo", "Desfazer", "Encerrar", "Inimigos atacam", "Mestre"):
        assert "Só o Mestre" in await table.refused(table.bia.tap(label))
    for label in ("Atacar", "Focar", "Distrair", "Mover"):
        assert "Não é a vez de **Bia**" in await table.refused(table.bia.tap(label))
    menu = await table.ana.tap("Mais")
    draw = next(part for part in parts_of(menu.message) if part["label"] == "Sacar")
    assert "Você não controla **Ana**" in await table.refused(table.bia.press_even_if_gone(table.live, draw))
    assert "Você não controla **Ana**" in await table.refused(table.bia.press(hit, "De novo"))
    assert "Só o Mestre" in await table.refused(table.ana.press(hit, "+1 de dano"))
    assert "já está neste combate" in await table.refused(table.ana.tap("Iniciativa"))


async def test_of_an_old_panels_buttons_only_next_and_undo_go_stale(table):
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("proximo")
    panel = await table.old_panel()
    await table.ana.tap("Focar", panel=panel)
    assert "nada foi desfeito" in await table.refused(table.gm.tap("Desfazer", panel=panel))
    assert "Vez de **Bia**" in await table.ana.tap("Próximo", panel=panel)
    assert "já terminou" in await table.refused(table.gm.tap("Próximo", panel=panel))
    assert "**Bia** foca" in await table.bia.tap("Focar", panel=panel)


async def test_the_buttons_of_an_earlier_fight_do_nothing(table):
    await table.duel()
    hit = await table.ana.slash("atacar", [5, 1, 1])
    target = parts_of(hit.message)[0]
    await table.gm.slash("combate encerrar")
    assert "já terminou" in await table.refused(table.ana.press_even_if_gone(hit.message, target))
    ended = table.live
    await table.duel()
    assert "combate anterior" in await table.refused(table.ana.press_even_if_gone(hit.message, target))
    assert "combate anterior" in await table.refused(table.gm.press(ended, "Desfazer"))


async def test_a_double_click_spends_one_action(table, monkeypatch):
    # The window is stretched so that a slow machine's second press still falls within it.
    monkeypatch.setattr(guards, "DOUBLE_CLICK_SECONDS", DOUBLE_CLICK_SECONDS * 100)
    live = (await table.duel()).message
    target = parts_of(live)[0]
    await table.ana.press_even_if_gone(live, target, MISS)
    assert "dois toques" in await table.refused(table.ana.press_even_if_gone(live, target))
    await table.env.advance_time(guards.DOUBLE_CLICK_SECONDS)
    await table.ana.press_even_if_gone(live, target, MISS)
    assert await table.pointer() == (1, "Ana", 0)


async def test_the_reward_joins_the_attacks_total_before_resistance(table):
    await table.duel(resistencia=2)
    hit = await table.ana.slash("atacar", [5, 1, 1])
    await table.gm.press(hit, "+1 de dano")
    assert await table.get("Alvo") == 20
    assert not (await table.gm.press(hit, "+1 de dano")).private
    assert await table.get("Alvo") == 19

    undone = await table.ana.slash("atacar", [5, 5, 5])
    await table.gm.slash("desfazer")
    await table.ana.slash("atacar", [5, 5, 5])
    assert "foi desfeito" in await table.refused(table.gm.press(undone, "+1 de dano"))
    assert "+1 de dano" not in (await table.gm.slash("atacar", [1, 1])).labels


async def test_a_picker_keeps_the_options_of_its_command(table):
    await table.duel(quantidade=30)
    await table.gm.slash("cobertura", quem="Alvo 30", livre=True)
    options = {"arma": "raio", "modo": "vantagem", "extra": 2, "descricao": "Um *clarão*", "livre": True}
    await table.gm.slash("combate editar", quem="Ana", dados=2)
    picker = await table.gm.slash("atacar", quem="Ana", sem_cobertura=True, **options)
    assert picker.private and len(picker.labels) == 30
    hit = await table.gm.press(picker, "Alvo 30", [5, 1, 1])
    assert "Raio mágico" in hit and r"Um \*clarão\*" in hit and not hit.private
    assert await table.get("Alvo 30") == 17 and await table.pointer() == (1, "Ana", 2)
    assert "Vez de **Ana**" in text_of(table.live)
