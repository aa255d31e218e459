"""What one member who is no admin may keep open, and store in an hour."""

from bot.cogs.combat.core import opening_limit
from bot.storage import allowance


def channels(table, count):
    return [table.guild.create_text_channel(f"sala-{number}") for number in range(count)]


async def test_a_gm_runs_ten_open_fights_and_can_end_one_from_the_refusal(table):
    rooms = channels(table, opening_limit.MOST_OF_A_GM)
    for room in rooms:
        await table.gm.at(room).slash("combate iniciar")

    refusal = await table.gm.slash("combate iniciar")
    assert refusal.private and all(f"<#{room.id}>" in refusal for room in rooms)

    await table.gm.press(refusal, "Encerrar 3")
    assert not (await table.stored(rooms[2])).is_open
    assert not (await table.gm.slash("combate iniciar")).private
    assert (await table.gm.at(rooms[2]).slash("desfazer")).private


async def test_a_fight_is_handed_past_the_limit_only_to_an_admin(table, monkeypatch):
    monkeypatch.setattr(opening_limit, "MOST_OF_A_GM", 1)
    for person, room in zip((table.ana, table.admin, table.admin), channels(table, 3), strict=True):
        assert not (await person.at(room).slash("combate iniciar")).private
    await table.gm.slash("combate iniciar")

    assert "Ana" in await table.refused(table.gm.slash("combate mestre", membro=table.ana))
    await table.gm.slash("combate mestre", membro=table.admin)
    assert (await table.stored()).gm == table.admin.member.id


async def test_an_admin_reopens_a_fight_only_if_its_gm_has_room(table, monkeypatch):
    monkeypatch.setattr(opening_limit, "MOST_OF_A_GM", 1)
    await table.gm.slash("combate iniciar")
    await table.gm.slash("combate encerrar")
    await table.gm.at(channels(table, 1)[0]).slash("combate iniciar")

    refusal = await table.admin.slash("desfazer")
    assert f"<@{table.gm.member.id}>" in refusal and not (await table.stored()).is_open

    await table.admin.press(refusal, "Encerrar")
    await table.admin.slash("desfazer")
    assert (await table.stored()).is_open


async def test_past_the_hours_allowance_only_ending_and_erasure_go_on(table, monkeypatch):
    await table.duel()
    allowances = table.env.bot.writer.allowances
    for person in (table.gm, table.admin):
        allowances.spend(person.member.id, allowance.BYTES_AN_HOUR - 10)

    assert "<t:" in await table.refused(table.gm.slash("dano", alvo="Alvo", pontos=1))
    for person, command in ((table.ana, "focar"), (table.admin, "proximo"), (table.gm, "combate encerrar")):
        assert not (await person.slash(command)).private
    assert "apagados" in await table.gm.press(await table.gm.slash("esquecer eu"), "Apagar")

    assert (await table.gm.slash("combate iniciar")).private
    assert "<t:" in await table.gm.slash("ficha criar", nome="Nova")
    monkeypatch.setattr(allowance, "HOUR", 0)
    assert not (await table.gm.slash("combate iniciar")).private


async def test_the_allowance_counts_about_what_a_gift_stores(table, monkeypatch):
    await table.duel(quantidade=20)
    spent = []
    monkeypatch.setattr(table.env.bot.writer.allowances, "spend", lambda _user, size: spent.append(size))
    before = len(str((await table.rows())["log"]))

    await table.gm.slash("dar", itens=", ".join(f"coisa {n}" for n in range(1, 21)), alvo="inimigos")

    logged = len(str((await table.rows())["log"])) - before
    assert logged > 10_000 and logged < sum(spent) < 3 * logged
