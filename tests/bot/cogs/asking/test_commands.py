import time

import pytest

from bot.cogs.asking import views
from bot.cogs.asking.buttons import AskButton
from bot.models.asked_tests import AskedTest, Result, Roller
from bot.storage import asked_tests, sheets
from rules.events import Cause, Factor
from rules.model.dice import Mode, Roll
from tests.bot.table import FIRST, labels_of, parts_of, text_of


@pytest.fixture
async def party(table):
    """Ana has a public Trait for traps and a secret one for poison. Bia has none."""
    await table.admin.slash("traco criar", nome="Atenta", efeito="vantagem", em="armadilhas")
    await table.admin.slash("traco criar", nome="Eleita", efeito="vantagem", em="venenos", so_mestre=True)
    await table.ana.slash("ficha criar", nome="Ana")
    await table.admin.slash("ficha editar", nome="Ana", tracos="Atenta, Eleita")
    await table.bia.slash("ficha criar", nome="Bia")
    return table


async def topics(person, command, **filled):
    return [choice["value"] for choice in await person.suggest(command, "tema", **filled)]


async def press_id(person, payload):
    """Press a button with this payload on a private message, which is returned with the answer."""
    screen = (await person.slash("ficha ver")).message
    return screen, await person.press_even_if_gone(screen, {"custom_id": payload.custom_id, "type": 2})


async def test_results_gather_in_one_message_across_a_restart(party):
    asked = await party.gm.slash("pedir", tema=f"armadilha <@{party.admin.member.id}> @everyone")
    assert party.pinged() == [[party.ana.member.id, party.bia.member.id]]
    await party.ana.press(asked, "Rolar", [1, 1, 5])
    await party.restart()
    again = await party.ana.press(asked, "Rolar")
    assert again.private and "já rolou" in again and "✅ **Ana**" in again and "→ 1 sucesso" in again
    for person, label in ((party.admin, "Rolar"), (party.bia, "Rolar por")):
        assert (await person.press(asked, label)).private
    rest = parts_of(asked.message)[1]
    await party.gm.press(asked, "Rolar por", [1, 2])
    text = text_of(party.now(asked))
    assert "✅ **Ana**" in text and "Atenta" in text and "❌ **Bia**" in text and "1 de 2" in text
    assert labels_of(party.now(asked)) == []
    assert "Não falta ninguém" in await party.gm.press_even_if_gone(asked.message, rest)


async def test_a_secret_trait_counts_and_is_never_named(party):
    asked = await party.gm.slash("pedir", tema="veneno", alvo="Ana")
    await party.ana.press(asked, "Rolar", [1, 1, 6])
    assert "algo mais" in text_of(party.now(asked)) and "Eleita" not in text_of(party.now(asked))


@pytest.mark.parametrize("fight", ["none", "here", "elsewhere", "opened later"])
async def test_a_condition_that_the_roll_uses_up_ends_everywhere(party, fight):
    place = await party.thread() if fight == "elsewhere" else party.channel
    await party.admin.slash("condicao", alvo="Ana", nome="Sorte", efeito="vantagem", ate="proximo_teste")

    async def join():
        await party.gm.at(place).slash("combate iniciar")
        await party.ana.at(place).slash("iniciativa", FIRST)

    if fight in ("here", "elsewhere"):
        await join()
    asked = await party.gm.slash("pedir", alvo="Ana")
    if fight == "opened later":
        await join()
    await party.ana.press(asked, "Rolar", [1, 1, 1])
    assert "gastou: Sorte" in text_of(party.now(asked))
    assert "Sorte" not in await party.ana.slash("ficha ver")
    if fight != "none":
        assert (await party.stored(place)).fight.combatants[0].conditions == ()


async def test_rolling_for_the_rest_without_the_right_to_run_them_changes_no_sheet(party):
    await party.admin.slash("condicao", alvo="Ana", nome="Sorte", efeito="vantagem", ate="proximo_teste")
    asked = await party.bia.slash("pedir", alvo="Ana")
    await party.bia.press(asked, "Rolar por", [1, 1, 5])
    assert "✅ **Ana**" in text_of(party.now(asked)) and "gastou" not in text_of(party.now(asked))
    assert "Sorte" in await party.ana.slash("ficha ver")


async def test_a_save_costs_no_action_frees_nobody_and_is_not_against_death(table):
    await table.admin.slash("campanha regras", testes_de_morte=True)
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("proximo")
    await table.gm.slash("condicao", alvo="Ana", nome="Presa", ate="defesa")
    await table.gm.slash("dano", alvo="Bia", pontos=20)
    before = await table.state()
    asked = await table.gm.slash("pedir", defesa=True, modo="desvantagem")
    await table.gm.press(asked, "Rolar por", [6, 6])
    assert "2 de 2" in text_of(table.now(asked)) and await table.state() == before


async def test_only_the_gm_asks_creatures_and_nobody_asks_the_hidden(table):
    await table.duel()
    await table.gm.slash("inimigo adicionar", nome="Espião", pv=3, oculto=True)
    await table.bia.slash("ficha criar", nome="Bia")
    assert "Só o Mestre" in await table.refused(table.ana.slash("pedir", alvo="Alvo"))
    assert "oculto" in await table.refused(table.gm.slash("pedir", alvo="Espião"))
    assert "Espião" not in await table.refused(table.ana.slash("pedir", alvo="Esp"))
    assert "Alvo" not in await table.gm.slash("pedir")
    asked = await table.gm.slash("pedir", alvo="todos, Bia")
    assert "Espião" not in asked and table.pinged()[-1] == [table.ana.member.id, table.bia.member.id]
    await table.gm.press(asked, "Rolar", [5, 5])
    await table.gm.slash("combate encerrar")
    await table.gm.press(asked, "Rolar por", [1, 1, 1, 1])
    assert "✅ **Alvo**" in text_of(table.now(asked)) and "1 de 3" in text_of(table.now(asked))


async def test_with_named_gms_only_they_and_the_fights_gm_ask(party):
    await party.gm.slash("combate iniciar")
    await party.admin.slash("campanha mestre", membro=party.admin)
    assert "Só os Mestres" in await party.ana.slash("pedir")
    assert await topics(party.ana, "pedir") == []
    assert "**Bia**" in await party.gm.slash("pedir")


async def test_one_tap_rolls_all_of_a_players_characters_but_a_deleted_one(party):
    for name in ("Lobo", "Gato"):
        await party.ana.slash("ficha criar", nome=name)
    asked = await party.gm.slash("pedir", alvo="Ana, Lobo, Gato, Bia")
    await party.ana.slash("ficha apagar", nome="Gato")
    await party.ana.press(asked, "Rolar", [5, 5, 1, 1])
    text = text_of(party.now(asked))
    assert all(part in text for part in ("✅ **Ana**", "❌ **Lobo**", "🚪 **Gato**", "⏳ **Bia**"))


async def test_the_party_is_the_current_sheets_and_companions(party):
    for name in ("Corvo", "Nova"):
        await party.ana.slash("ficha criar", nome=name)
    await party.env.bot.writer.run(party.guild.id, 0, lambda db: sheets.set_companion(db, 3, True))
    asked = await party.gm.slash("pedir")
    assert "⏳ **Bia**\n⏳ **Corvo**\n⏳ **Nova**" in asked and "**Ana**" not in asked
    await party.ana.press(asked, "Rolar", [1, 1, 1, 1])
    assert "Falta rolar: 1" in text_of(party.now(asked))


async def test_a_refused_form_keeps_what_was_typed(sqlite_table):
    gm = sqlite_table.gm
    _screen, form = await press_id(gm, AskButton())
    refusal = await gm.fill(form, tema="queda", modo=["vantagem"], defesa=["teste"])
    assert refusal.private and "/ficha criar" in refusal
    assert "queda" in str((await gm.press(refusal, "Corrigir")).result.modal)


async def test_nobody_and_too_many_are_refused(sqlite_table):
    table = sqlite_table
    assert "/ficha criar" in await table.gm.slash("pedir")
    await table.gather([], quantidade=26)
    assert "até 25 personagens" in await table.refused(table.gm.slash("pedir", alvo="inimigos"))


def test_the_longest_results_all_fit():
    factors = (Factor(Cause.TRAIT, Mode.ADVANTAGE, name="*" * 50),) * 10
    result = Result(Roll((6, 6, 6), 5, failed=(1, 1, 1)), factors, ("_" * 50,))
    rollers = tuple(Roller("*" * 50, 10**18 + n, result=result) for n in range(25))
    sent = views.message(1, 1, AskedTest(1, rollers, "*" * 100)).arguments()
    assert sent["embed"].description.count("✅") == 25 and not sent["embed"].description.endswith("…")
    assert sent["content"].count("<@") == 25


async def test_erasure_takes_a_person_out_and_the_others_still_roll(party):
    asked = await party.ana.slash("pedir")
    await party.ana.press(asked, "Rolar", [5, 5])
    await party.ana.press(await party.ana.slash("esquecer eu"), "Apagar")
    stored = str((await party.rows())["asked_tests"])
    assert str(party.ana.member.id) not in stored and "Ana" not in stored
    await party.bia.press(asked, "Rolar", [1, 1])
    assert "Ana" not in text_of(party.now(asked)) and "❌ **Bia**" in text_of(party.now(asked))
    await party.admin.press(await party.admin.slash("esquecer servidor"), "Apagar")
    assert "asked_tests" not in await party.rows()


async def test_requests_are_bounded_in_number_and_age(party, monkeypatch):
    monkeypatch.setattr(asked_tests, "KEPT_IN_A_CHANNEL", 2)
    first, second, _third = [await party.gm.slash("pedir") for _ in range(3)]
    assert "pedido expirou" in await party.ana.press(first, "Rolar")
    await party.ana.press(second, "Rolar", [1, 1])
    monkeypatch.setattr(asked_tests, "_oldest_kept", lambda: time.time() + 1)
    assert "pedido expirou" in await party.bia.press(second, "Rolar")
    await party.gm.slash("pedir")
    assert len((await party.rows())["asked_tests"]) == 1


async def test_the_form_posts_the_same_request_and_keeps_its_screen(party):
    screen, form = await press_id(party.bia, AskButton())
    assert "armadilhas" in str(form.result.modal) and "venenos" not in str(form.result.modal)
    asked = await party.bia.fill(form, tema="queda", alvo=["Ana"], modo=["desvantagem"], defesa=["defesa"])
    assert "Teste de Defesa · **queda** · Desvantagem" in asked and "⏳ **Bia**" not in asked
    await party.ana.press(asked, "Rolar", [6])
    assert "✅ **Ana**" in text_of(party.now(asked))
    kept = next(m for m in party.channel.history(viewer=party.bia.member) if m.id == screen.id)
    assert "6/6 PV** · 2 Ações" in text_of(kept)


async def test_topics_are_those_of_whoever_would_roll(party):
    for _in_fight in range(2):
        for command in ("teste", "habilidade", "defesa"):
            assert await topics(party.ana, command) == ["armadilhas"]
            assert await topics(party.bia, command) == []
        for command, option in (("teste", "quem"), ("defesa", "alvo"), ("pedir", "alvo")):
            assert await topics(party.admin, command, **{option: "Ana"}) == ["armadilhas"]
            assert await topics(party.admin, command, **{option: "Bia"}) == []
        assert await topics(party.gm, "pedir") == ["armadilhas"]
        assert await topics(party.bia, "defesa", alvo="Ana") == []
        if not _in_fight:
            await party.gather([(party.ana, FIRST), (party.bia, FIRST)])


@pytest.mark.parametrize("in_fight", [False, True])
async def test_someone_who_died_after_being_asked_rolls_nothing(party, in_fight):
    await party.admin.slash("campanha regras", testes_de_morte=True)
    if in_fight:
        await party.duel()
    asked = await party.gm.slash("pedir", alvo="Ana")
    await party.admin.slash("dano", alvo="Ana", pontos=6)
    for dice in ([1, 1], [1]):
        while in_fight and "Vez de **Ana**" not in party.board:
            await party.gm.slash("proximo")
        await party.admin.slash("defesa", dice, alvo="Ana")
    assert "não está mais em jogo" in await party.ana.press(asked, "Rolar")


async def test_erasure_takes_the_topic_that_the_asker_typed(party):
    await party.duel()
    await party.gm.slash("condicao", alvo="Ana", nome="Sorte", efeito="vantagem", ate="proximo_teste")
    await party.ana.press(await party.bia.slash("pedir", tema="Segredo"), "Rolar", [5, 5, 5])
    assert await party.get("Ana", "conditions") == []
    await party.bia.press(await party.bia.slash("esquecer eu"), "Apagar")
    assert "Segredo" not in str(await party.rows())


async def test_undoing_a_failure_takes_its_effects_and_button_off_the_message(party):
    asked = await party.admin.slash("pedir", dano=1)
    await party.ana.press(asked, "Rolar", [1, 1])
    await party.bia.press(asked, "Rolar", [1, 1])
    assert "Desfeito" in await party.admin.press(party.now(asked), "Desfazer: Ana")
    assert "**Ana** 🎲 1 · 1 → falha · sem efeito" in text_of(party.now(asked))
    assert "**Bia** 🎲 1 · 1 → falha · 5/6 PV" in text_of(party.now(asked))
    assert labels_of(party.now(asked)) == ["Desfazer: Bia"]


async def test_each_result_takes_one_line_with_its_own_modifiers(party):
    asked = await party.gm.slash("pedir", tema="armadilhas", modo="vantagem")
    await party.ana.press(asked, "Rolar", [1, 1, 1])
    await party.bia.press(asked, "Rolar", [1, 1, 1])
    assert party.now(asked).embeds[0].description.count("\n") == 1
    assert "falha · Atenta\n" in text_of(party.now(asked))
    assert text_of(party.now(asked)).count("Vantagem") == 1
