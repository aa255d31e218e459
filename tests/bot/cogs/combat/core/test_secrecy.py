import re

from tests.bot.table import FIRST, labels_of, text_of

SECRETS = re.compile(r"\b(737|735|734|634|684|811)\b")
"""Every HP that the enemy has, or would give away by a blow that stops at 0."""


async def all_that_a_player_sees(table):
    ana = table.ana
    await table.admin.slash("bestiario criar", nome="Dragão", pv=737)
    await table.gm.slash("combate iniciar", inimigos="dragão")
    await ana.slash("iniciativa", FIRST)
    await table.gm.slash("proximo")
    await table.gm.press(await ana.slash("atacar", [5, 5, 1]), "+1 de dano")
    await table.gm.slash("dano", alvo="Dragão", pontos=100)
    await table.gm.slash("curar", alvo="Dragão", pontos=50)
    await table.gm.slash("combate editar", quem="Dragão", pv=811)
    await table.gm.slash("desfazer")
    seen = [(await ana.slash(command)).text for command in ("chances", "combate painel", "bestiario listar")]
    seen += [str(await ana.suggest(command, "alvo")) for command in ("atacar", "dano", "chances")]
    seen += [(await ana.tap("Mestre")).text, (await ana.slash("chances", quem="Dragão")).text]
    await table.gm.slash("dano", alvo="Dragão", pontos=999)
    await table.gm.slash("combate encerrar")
    log = await ana.slash("combate registro")
    seen += [log.text, *map(text_of, table.channel.history(viewer=ana.member))]
    return "\n".join(seen)


async def test_players_never_see_an_enemys_hp(table):
    seen = await all_that_a_player_sees(table)
    assert "ferido" in seen and "sofreu 1102" in seen
    assert not SECRETS.findall(seen) and "derrub" not in seen


async def test_a_house_rule_shows_enemies_hp(table):
    await table.admin.slash("campanha regras", pv_inimigos_visiveis=True)
    assert "735/737" in await all_that_a_player_sees(table)


async def test_the_gm_sees_the_real_numbers_in_private(table):
    await table.duel(pv=737, resistencia=2)
    screen = await table.gm.tap("Mestre")
    assert screen.private and "737/737 PV" in screen and "resistência 2" in screen
    odds = await table.gm.slash("chances", quem="Ana")
    assert odds.private and "Chance de derrubar (737 PV)" in odds and "Após resistência 2" in odds


async def test_overkill_and_overhealing_read_the_same_whatever_the_enemy_had(table):
    await table.duel(pv=1)
    await table.gm.slash("inimigo adicionar", nome="Outro", pv=3, dados=1)
    first, second = [await table.ana.slash("atacar", [6, 6, 6], alvo=name) for name in ("Alvo", "Outro")]
    assert "**3 de dano**" in first and "**3 de dano**" in second
    healed = await table.gm.slash("curar", alvo="Alvo, Outro", pontos=9)
    assert healed.text.count("recupera 9 PV (ileso)") == 2


async def test_a_command_whose_options_hold_an_enemys_numbers_is_answered_privately(table):
    await table.duel()
    for command, options in (("inimigo adicionar", {"nome": "Ogro"}), ("combate editar", {"quem": "Alvo"})):
        answer = await table.gm.slash(command, pv=737, **options)
        assert answer.result.response.ephemeral and not answer.private
        assert "737" not in text_of(table.ana.newest) and "Focar" in labels_of(table.ana.newest)


async def test_a_gm_only_weapon_does_not_exist_for_players(table):
    await table.admin.slash("arma criar", nome="Vorpal", grupo="leve", so_mestre=True)
    await table.duel()
    await table.admin.slash("combate editar", quem="Alvo", arma="Vorpal")
    for command, options in (
        ("sacar", {"arma": "Vorp"}),
        ("chances", {"arma": "Vorp"}),
        ("ficha criar", {"nome": "Lia", "especialista": "Vorp"}),
        ("ficha editar", {"arma": "Vorp"}),
        ("arma listar", {}),
    ):
        assert "Vorpal" not in await table.refused(table.ana.slash(command, **options))
    assert "Não encontrei" in await table.refused(table.bia.slash("iniciativa", arma="Vorpal"))
    assert "Vorpal" not in (await table.bia.tap("Iniciativa")).labels
    for command in ("atacar", "sacar", "iniciativa", "ficha criar", "inimigo adicionar"):
        assert not await table.ana.suggest(command, "arma", "vor")

    assert "só do Mestre" in await table.admin.slash("arma listar")
    assert not await table.gm.suggest("inimigo adicionar", "arma", "vor")
    assert await table.admin.suggest("inimigo adicionar", "arma", "vor")
    await table.admin.slash("sacar", quem="Ana", arma="Vorpal")
    assert "Vorpal" in await table.ana.slash("atacar", [1, 1])
