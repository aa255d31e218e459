from bot.interactions import guards
from bot.interactions.guards import DOUBLE_CLICK_SECONDS
from tests.bot.table import FIRST, LAST, labels_of, text_of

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
    assert "Não resta inimigo" in await ana.press(hit, "De novo", [5, 1, 1])
    assert "Objetivo cumprido" in await gm.press(await gm.tap("Encerrar"), "Objetivo")
    assert labels_of(table.panel) == ["Registro", "Desfazer"]
    assert "O combate começa" in await ana.tap("Registro")


async def test_a_round_of_four_players_and_six_goblins_takes_at_most_twenty_taps(table):
    """The dearest round: every first attack fells its goblin, so the second needs a new target."""
    players = [table.ana, table.bia, table.person("Caio"), table.person("Davi")]
    await table.gm.slash("combate iniciar", inimigos="6 goblins")
    for player in players:
        await player.slash("iniciativa", FIRST)
    await table.gm.tap("Próximo")
    for number, player in enumerate(players, start=1):
        await player.press(await player.tap("Atacar"), f"Goblin {number}", [6, 6, 1])
        await player.press(await player.tap("Atacar"), "Goblin 6", MISS)
    await table.gm.tap("Inimigos atacam", [1, 1])
    assert await table.pointer() == (2, "Ana", 2)
    assert table.taps <= 20

    table.taps = 0
    for player in players:
        missed = await player.press(await player.tap("Atacar"), "Goblin 5", MISS)
        await player.press(missed, "De novo", MISS)
    await table.gm.tap("Inimigos atacam", [1, 1])
    assert await table.pointer() == (3, "Ana", 2)
    assert table.taps <= 13


async def test_every_other_action_has_a_button(table):
    ana = table.ana
    await table.duel(quantidade=2)
    await table.gm.slash("combate editar", quem="Ana", acoes=7)
    assert "busca cobertura" in await ana.tap("Cobertura")
    assert "se move" in await ana.tap("Mover")
    assert "distrair **Alvo 2**" in await ana.press(await ana.tap("Distrair"), "Alvo 2", [1])
    more = await ana.tap("Mais")
    assert "guarda Espada longa" in await ana.press(more, "Guardar")
    assert "saca Arco" in await ana.press(await ana.press(more, "Sacar"), "Arco")
    assert "Escalo o muro" in await ana.fill(await ana.press(more, "Teste"), "Escalo\no muro", [5, 1])

    asked = await ana.press(more, "Outra Ação")
    assert (await ana.fill(await ana.press(more, "Outra Ação"), "\u200b")).private
    await table.restart()
    assert "Bebo a poção" in await ana.fill(asked, "Bebo a poção")
    assert await table.pointer() == (1, "Ana", 0)


async def test_a_button_checks_who_pressed_it(table):
    await table.gather([(table.ana, FIRST), (table.bia, LAST)], quantidade=2)
    assert "Só o Mestre" in await table.refused(table.ana.tap("Próximo"))
    await table.gm.tap("Próximo")
    hit = await table.ana.slash("atacar", [5, 1, 1], alvo="Alvo 1")
    for label in ("Próximo", "Desfazer", "Encerrar", "Inimigos atacam", "Mestre"):
        assert "Só o Mestre" in await table.refused(table.bia.tap(label))
    for label in ("Atacar", "Focar", "Distrair", "Mover"):
        assert "Não é a vez de **Bia**" in await table.refused(table.bia.tap(label))
    assert "Não é a vez de **Bia**" in await table.refused(
        table.bia.press(await table.bia.tap("Mais"), "Sacar")
    )
    assert "Você não joga com **Ana**" in await table.refused(table.bia.press(hit, "De novo"))
    assert "Só o Mestre" in await table.refused(table.ana.press(hit, "+1 de dano"))
    assert "já está neste combate" in await table.refused(table.ana.tap("Iniciativa"))


async def test_on_a_panel_that_lags_only_next_and_undo_go_stale(table):
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("proximo")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10003, times=None)
    await table.ana.tap("Focar")
    assert "nada foi desfeito" in await table.refused(table.gm.tap("Desfazer"))
    assert "Vez de **Bia**" in await table.ana.tap("Próximo")
    assert "já terminou" in await table.refused(table.gm.tap("Próximo"))
    assert "**Bia** foca" in await table.bia.tap("Focar")


async def test_the_buttons_of_an_earlier_fight_do_nothing(table):
    await table.duel()
    hit = await table.ana.slash("atacar", [5, 1, 1])
    await table.gm.slash("combate encerrar")
    assert "já terminou" in await table.refused(table.ana.press(hit, "De novo"))
    ended = table.panel
    await table.duel()
    assert "combate anterior" in await table.refused(table.ana.press(hit, "De novo"))
    assert "combate anterior" in await table.refused(table.gm.press(ended, "Desfazer"))


async def test_a_double_click_spends_one_action(table, monkeypatch):
    # The window is stretched so that a slow machine's second press still falls within it.
    monkeypatch.setattr(guards, "DOUBLE_CLICK_SECONDS", DOUBLE_CLICK_SECONDS * 100)
    await table.duel()
    await table.ana.tap("Atacar", MISS)
    assert "Dois toques" in await table.refused(table.ana.tap("Atacar"))
    await table.env.advance_time(guards.DOUBLE_CLICK_SECONDS)
    await table.ana.tap("Atacar", MISS)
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
    assert "Vez de **Ana**" in text_of(table.panel)
