"""Refusals that open fights cause, and their buttons."""

from tests.bot.characters import second_fight, sheet, unchanged
from tests.bot.table import FIRST


async def test_a_character_in_five_open_fights_enters_no_other_until_they_leave_one(table):
    await table.duel()
    await table.gm.slash("combate encerrar")
    gms = [await second_fight(table, table.gm, f"sala-{n}") for n in range(5)]
    assert "5 combates" in await unchanged(table, table.gm.slash("desfazer"))
    await table.gm.slash("combate iniciar")

    refusal = await unchanged(table, table.ana.slash("iniciativa"))
    assert all(f"<#{gm.channel.id}>" in refusal for gm in gms)
    assert [label.split()[0] for label in refusal.labels][:5] == ["Sair"] * 5 and "Encerrar" not in str(
        refusal.labels
    )
    await table.ana.press(refusal, refusal.labels[1])
    await table.ana.slash("iniciativa", FIRST)
    channels = {table.channel.id, *(gm.channel.id for gm in gms)} - {gms[1].channel.id}
    assert {fight.channel for fight in (await sheet(table)).fights} == channels


async def test_a_refused_rest_offers_to_end_a_fight_whose_channel_is_gone(table):
    own = await second_fight(table, table.ana)
    await table.env.bot.get_channel(own.channel.id).delete()
    await table.env.settle()
    refusal = await unchanged(table, table.ana.slash("descansar"))
    assert f"<#{own.channel.id}>" in refusal
    await table.ana.press(refusal, "Encerrar")
    assert not (await table.ana.slash("descansar")).private


async def test_the_buttons_check_the_right_of_whoever_presses_them(sqlite_table):
    table = sqlite_table
    await table.duel()
    for verb in ("leave-fight:1:1", "end-fight:1"):
        part = {"custom_id": f"peleja:{verb}", "type": 2}
        assert "Mestre" in await unchanged(table, table.bia.press_even_if_gone(table.live, part))


async def test_a_refused_rest_of_everyone_names_each_of_their_fights(sqlite_table):
    table = sqlite_table
    await table.gather([(table.bia, FIRST)])
    other = await second_fight(table, table.gm)
    tavern = table.gm.at(table.guild.create_text_channel("taverna"))
    refusal = await unchanged(table, tavern.slash("descansar", todos=True))
    assert f"<#{table.channel.id}>" in refusal and f"<#{other.channel.id}>" in refusal
    assert refusal.labels == ["Encerrar 1", "Encerrar 2"]
