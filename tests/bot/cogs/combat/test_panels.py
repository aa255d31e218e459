import discord

from tests.bot.table import FIRST, LAST, text_of


async def test_the_panel_shows_the_fight_as_it_stands(table):
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    assert "Também pode agir: **Bia**" in await table.gm.slash("proximo")
    await table.ana.slash("focar")
    await table.gm.slash("dano", alvo="Ana, Alvo", pontos=2)
    await table.gm.slash("condicao", alvo="Alvo", nome="Cego", rodadas=2)
    shown = text_of(table.panel)
    for fact in (
        "Rodada 1",
        "Antes dos inimigos",
        "ainda tem 1 Ação",
        "4/6",
        "com ferimentos",
        "Foco",
        "Cego",
    ):
        assert fact in shown


async def test_the_one_panel_moves_down_when_a_band_opens_on_request_and_once_deleted(table):
    await table.duel()
    first = table.panel.id
    await table.ana.slash("focar")
    assert [panel.id for panel in table.panels] == [first]

    await table.ana.slash("proximo")
    assert [panel.id for panel in table.panels] == [table.channel.last_message.id]
    fresh = await table.bia.slash("combate painel")
    assert not fresh.private and [panel.id for panel in table.panels] == [fresh.message.id]

    await table.env.bot.get_channel(table.channel.id).get_partial_message(table.panel.id).delete()
    await table.gm.slash("focar")
    assert len(table.panels) == 1 and "**Alvo** ainda tem 1 Ação" in text_of(table.panel)


async def test_changes_that_come_before_the_panels_edit_share_it(table, monkeypatch):
    await table.duel()
    panels = table.env.bot.panels
    monkeypatch.setattr(panels, "_delay", 3600)
    edits = len(table.requests("PATCH"))
    for _ in range(3):
        assert "sofre 1" in await table.gm.slash("dano", alvo="Ana", pontos=1)
    assert "6/6" in text_of(table.panel)
    await table.env.advance_time(3600)
    assert "3/6" in text_of(table.panel) and len(table.requests("PATCH")) == edits + 1


async def test_a_hundred_long_names_stay_within_discords_limits(table):
    """simcord refuses an oversized message, as Discord does."""
    await table.gather([(table.person("_" * 32), LAST)], nome="*" * 50, quantidade=99, dados=1)
    await table.gm.slash("mapa criar", largura=26, altura=26)
    await table.gm.slash("mapa apagar")
    names = await table.names()
    await table.gm.slash("condicao", alvo=",".join(names), nome="~" * 50)
    await table.gm.slash("proximo")
    assert "Rodada 1" in text_of(table.panel) and len(table.panel.embeds[0].description) <= 4096
    assert len((await table.gm.slash("atacar", quem=names[-1], livre=True)).labels) == 99
    assert "pode ser" in await table.gm.slash("dano", alvo="*", pontos=1)
    assert "Página 1" in await table.gm.tap("Mestre")
    volley = await table.gm.tap("Inimigos atacam", [1] * 99)
    assert (await volley.file()).decode().count("erra") == 99
    assert "Vez de" in await table.gm.slash("desfazer")
    assert "desfeito" in await table.ana.slash("combate registro")
    assert "Ninguém caiu" in await table.gm.slash("combate encerrar")


async def test_without_permissions_play_goes_on_and_the_gm_is_told_once(table):
    mute = discord.PermissionOverwrite(send_messages=False)
    channel = table.guild.create_text_channel("muda", overwrites={table.guild.default_role: mute})
    gm, ana = table.gm.at(channel), table.ana.at(channel)
    answers = [await gm.slash("combate iniciar", inimigos="ogro"), await ana.slash("iniciativa", FIRST)]
    answers += [await person.slash("proximo") for person in (gm, ana, gm, gm)]
    warnings = [m for answer in answers for m in answer.messages if "Não tenho permissão" in text_of(m)]
    assert len(warnings) == 1 and warnings[0].ephemeral and "Enviar mensagens" in text_of(warnings[0])
    assert warnings[0] in answers[2].messages and "Vez de **Ogro**" in answers[-1]


async def test_only_the_players_whose_turn_comes_are_pinged(table):
    caio = table.person("Caio")
    ana, bia = table.ana.member.id, table.bia.member.id
    await table.gather([(table.ana, FIRST), (table.bia, FIRST), (caio, LAST)])
    assert table.pinged() == []
    assert table.ana.member.mention in (await table.gm.slash("proximo")).message.content
    await table.ana.slash("focar")
    await table.ana.slash("proximo")
    await table.bia.slash("proximo")
    assert table.pinged() == [[ana, bia], [bia]]
    await table.gm.slash("inimigo atacar", [1, 1])
    await table.gm.slash("combate encerrar")
    assert table.pinged()[2:] == [[caio.member.id]]
