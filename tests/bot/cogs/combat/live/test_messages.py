"""A fight has one live message. Older ones keep only their ping, their story and their reward button."""

import discord
import pytest

from bot.storage import characters, fights
from bot.storage.entries import EntryCache
from bot.storage.journal import Author
from rules import Damage, End, RandomDice, Volley, apply
from tests.bot.table import FIRST, LAST, is_live, labels_of, parts_of, text_of


def story_of(answer):
    return answer.message.embeds[0].description.partition("\n### ")[0]


async def store_unshown(table, change):
    """Store a step and post nothing, as when the bot dies between the two."""

    stored = await table.stored()

    async def work(db):
        command = characters.Command(db, Author(0, stored.channel), EntryCache(db))
        fight, events = apply(stored.fight, change, RandomDice(1))
        after, _lines = await characters.after_step(command, stored, fight, events)
        await fights.change(db, stored, after, events, 1)

    await table.env.bot.writer.run(table.guild.id, table.channel.id, work)


async def test_a_newer_message_leaves_the_older_its_ping_and_story_in_one_edit(table):
    older = await table.duel()
    story, ping, edits = story_of(older), older.message.content, len(table.requests("PATCH"))
    assert ping == f"{table.ana.member.mention}, sua vez" and "6/6" not in story

    newer = await table.ana.thumb("Focar")

    tidied = table.now(older)
    assert (tidied.content, tidied.embeds[0].description, labels_of(tidied)) == (ping, story, [])
    assert [message.id for message in table.boards] == [newer.message.id]
    assert len(table.requests("PATCH")) == edits + 1


async def test_no_message_follows_a_step_even_at_the_start_of_a_round(sqlite_table):
    table = sqlite_table
    await table.duel()
    before = len(table.channel.history())
    await table.ana.thumb("Focar")
    await table.ana.thumb("Desviar")
    volley = await table.gm.thumb("Inimigos atacam", [1, 1])
    assert "Rodada 2" in volley and table.ana.newest.id == volley.message.id
    assert len(table.channel.history()) == before + 3


async def test_an_older_hit_keeps_its_reward_button_and_a_late_tap_on_it_is_refused(sqlite_table):
    table = sqlite_table
    await table.duel(pv=99)
    hit = await table.ana.thumb("Alvo", [6, 1, 1])
    await table.restart()
    await table.ana.thumb("Focar")
    assert labels_of(table.now(hit)) == ["+1 de dano"]
    assert "recompensa" in await table.gm.press(table.now(hit), "+1 de dano")

    await table.gm.slash("combate encerrar")
    assert await table.refused(table.gm.press(table.now(hit), "+1 de dano"))


@pytest.mark.parametrize("enemies", [1, 6, 7])
async def test_after_a_restart_a_volley_is_tidied_to_the_same_story(table, enemies):
    await table.duel(quantidade=enemies, dados=1, acoes=1)
    await table.ana.slash("proximo")
    volley = await table.gm.thumb("Todas as Ações", [6] + [1] * (enemies - 1))
    story, ping = story_of(volley), volley.message.content

    await table.restart()
    assert table.ana.newest.id == volley.message.id
    await table.ana.thumb("Focar")

    tidied = table.now(volley)
    assert (tidied.content, tidied.embeds[0].description, labels_of(tidied)) == (ping, story, [])
    assert "sua vez" in ping and len(table.boards) == 1


async def test_an_undo_is_tidied_to_the_same_story(sqlite_table):
    table = sqlite_table
    await table.duel()
    await table.ana.thumb("Focar")
    undone = await table.gm.slash("desfazer")
    story = story_of(undone)
    await table.ana.thumb("Desviar")
    assert "~~" in story and table.now(undone).embeds[0].description == story


async def test_undoing_one_enemys_long_volley_takes_as_few_lines_as_the_volley(sqlite_table):
    table = sqlite_table
    await table.duel(dados=1, acoes=8)
    await table.ana.slash("proximo")
    assert "0 acertos em 8" in await table.gm.thumb("Todas as Ações", [1] * 8)
    assert "0 acertos em 8" in await table.gm.slash("desfazer")


async def test_tidying_takes_the_map_off_the_older_message(sqlite_table):
    table = sqlite_table
    await table.duel()
    older = await table.gm.slash("mapa criar", largura=8, altura=6)
    await table.ana.thumb("Focar")
    assert table.live.attachments or table.live.embeds[0].image.url
    assert not table.now(older).attachments and not table.now(older).embeds[0].image.url


async def test_no_other_fights_message_is_touched(table):
    elsewhere = table.gm.at(table.guild.create_text_channel("outra"))
    await elsewhere.slash("combate iniciar", inimigos="ogro")
    await table.duel()
    ended = await table.gm.slash("combate encerrar")
    summary = text_of(ended.message)
    await table.restart()

    await table.duel()

    assert is_live(elsewhere.newest) and "Ogro" in text_of(elsewhere.newest)
    assert text_of(table.now(ended)) == summary and "Desfazer" in labels_of(table.now(ended))


async def test_the_panel_command_answers_with_a_live_message_and_a_deleted_one_is_no_obstacle(table):
    await table.duel()
    fresh = await table.bia.slash("combate painel")
    assert not fresh.private and [message.id for message in table.boards] == [fresh.message.id]

    await table.env.bot.get_channel(table.channel.id).get_partial_message(table.live.id).delete()
    await table.ana.slash("focar")
    assert len(table.boards) == 1 and "Vez de **Ana**\n-# 1 Ação" in table.board


async def test_moves_that_come_before_the_tidying_each_show_their_board_and_cost_one_edit(table, monkeypatch):
    await table.duel()
    monkeypatch.setattr(table.env.bot.feed, "_delay", 600)
    before = len(table.requests("PATCH"))
    for hp in (5, 4, 3):
        assert f"{hp}/6" in await table.gm.slash("dano", alvo="Ana", pontos=1)
    assert len(table.boards) == 4
    await table.env.advance_time(600)
    assert len(table.boards) == 1 and "3/6" in table.board and len(table.requests("PATCH")) == before + 3


async def test_a_step_that_a_crash_kept_from_being_shown_is_posted_once_with_its_ping(table):
    await table.duel(quantidade=2)
    older = await table.ana.slash("proximo")
    await store_unshown(table, Volley())

    for _ in range(2):
        await table.restart()

    assert table.channel.history()[-2].id == older.message.id and len(table.boards) == 1
    assert all(fact in table.board for fact in ("Alvo 1", "Alvo 2", "🎲", "Rodada 2"))
    assert table.live.content == f"{table.ana.member.mention}, sua vez"


async def test_an_end_that_a_crash_kept_from_being_shown_is_posted_at_the_next_start(table):
    await table.duel()
    await store_unshown(table, End())
    await table.restart()
    assert "Fim do combate" in table.board and len(table.boards) == 1


async def test_a_button_that_outlived_its_board_acts_on_the_fight_as_it_is_or_is_refused(sqlite_table):
    table = sqlite_table
    older = (await table.duel(quantidade=2)).message
    first, second, *_rest = parts_of(older)
    await store_unshown(table, Damage((1,), 20))

    assert "Alvo 1" in await table.refused(table.ana.press_even_if_gone(older, first))
    assert "ataca **Alvo 2**" in await table.ana.press_even_if_gone(older, second, [1, 1, 1])


async def test_an_erasure_edits_the_live_message_in_place(table):
    await table.gather([(table.ana, FIRST), (table.bia, LAST)])
    live = await table.gm.slash("proximo")
    assert "Bia" in table.board

    asked = await table.bia.slash("esquecer eu")
    await table.bia.press(asked, asked.labels[0])

    assert [message.id for message in table.boards] == [live.message.id]
    assert "Bia" not in table.board and "sua vez" in table.live.content


async def test_a_round_of_four_against_six_takes_nine_taps_of_one_answer_and_one_edit(sqlite_table):
    table = sqlite_table
    players = [table.ana, table.bia, table.person("Caio"), table.person("Davi")]
    await table.gather([(player, FIRST) for player in players], quantidade=6)
    await table.gm.slash("proximo")
    table.taps, before = 0, len(table.env.http_requests)

    for player in players:
        for _ in range(2):
            await player.thumb("Alvo", [6, 1, 1])
    await table.gm.thumb("Inimigos atacam", [1, 1] * 6)

    requests = table.env.http_requests[before:]
    assert table.taps == 9 and "Rodada 2" in table.board
    assert [request.method for request in requests] == ["POST", "PATCH"] * 9
    assert not [request for request in requests if "/channels/" in request.path]


async def test_a_hundred_long_names_stay_within_discords_limits(table):
    """simcord refuses an oversized message, as Discord does."""
    await table.gather([(table.person("_" * 32), LAST)], nome="*" * 50, quantidade=99, dados=1)
    await table.gm.slash("mapa criar", largura=26, altura=26)
    await table.gm.slash("mapa apagar")
    names = await table.names()
    await table.gm.slash("condicao", alvo=",".join(names), nome="~" * 50)
    await table.gm.slash("proximo")
    assert "Rodada 1" in text_of(table.live) and len(table.live.embeds[0].description) <= 4096
    assert len((await table.gm.slash("atacar", quem=names[-1], livre=True)).labels) == 99
    assert "Qual deles?" in await table.gm.slash("dano", alvo="*", pontos=1)
    assert "Página 1" in await table.gm.tap("Mestre")
    volley = await table.gm.tap("Inimigos atacam", [1] * 99)
    assert "0 acertos em 99" in volley
    assert "Vez de" in await table.gm.slash("desfazer")
    assert "desfeito" in await table.ana.slash("combate registro")
    assert "Ninguém caiu" in await table.gm.slash("combate encerrar")


async def test_without_permissions_play_goes_on_after_a_restart_and_the_gm_is_told_once(table):
    mute = discord.PermissionOverwrite(send_messages=False)
    channel = table.guild.create_text_channel("muda", overwrites={table.guild.default_role: mute})
    gm, ana = table.gm.at(channel), table.ana.at(channel)
    await gm.slash("combate iniciar", inimigos="ogro")
    await ana.slash("iniciativa", FIRST)
    await gm.slash("proximo")
    table.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await table.restart()
    answers = [await gm.slash("dano", alvo="Ana", pontos=1) for _ in range(2)]
    warnings = [m for answer in answers for m in answer.messages if "Não tenho permissão" in text_of(m)]
    assert len(warnings) == 1 and warnings[0].ephemeral and "Enviar mensagens" in text_of(warnings[0])
    assert "4/6" in text_of([message for message in channel.history() if is_live(message)][-1])


async def test_whoever_is_up_is_called_once_in_words_and_all_else_is_silent(table):
    caio = table.person("Caio")
    await table.gather([(table.ana, FIRST), (table.bia, FIRST), (caio, LAST)], quantidade=2)
    assert (await table.gm.slash("proximo")).message.content == f"{table.ana.member.mention}, sua vez"
    for person in (table.bia, table.ana):
        await person.thumb("Focar")
        await person.thumb("Desviar")
    await table.gm.slash("proximo")
    await table.gm.slash("proximo")
    await table.gm.thumb("Inimigos atacam", [1, 1])
    await table.gm.slash("combate encerrar")
    assert table.pinged() == [[person.member.id] for person in (table.ana, table.gm, caio)]
    loud = [m for m in table.channel.history() if not (m.flags.silent or m.flags.ephemeral)]
    assert len(loud) == 3 and all("sua vez" in message.content for message in loud)
