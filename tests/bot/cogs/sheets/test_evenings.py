"""The table between fights: the campaign's screen, presence, the diary, stakes, creatures and groups."""

import json

import pytest

from bot.cogs.sheets import diary
from bot.storage import journal
from tests.bot.table import FIRST, LAST, text_of


@pytest.fixture
async def evening(table):
    """Ana and Bia after a fight, whose GM is no admin and so their usual GM. Ana has a dog."""
    await table.gather([(table.ana, FIRST), (table.bia, LAST)])
    await table.gm.slash("combate encerrar", motivo="objetivo")
    await table.ana.slash("ficha criar", nome="Baleia", companheiro=True)
    return table


async def exported(table):
    campaign = json.loads(await (await table.admin.slash("campanha exportar")).file())
    return {sheet["ficha"]["nome"]: sheet for sheet in campaign["fichas"]}


async def hit_points(table):
    return {name: sheet.get("pv_atual", 6) for name, sheet in (await exported(table)).items()}


async def diary_of(person, command="campanha ver"):
    return await person.press(await person.slash(command), "Diário")


async def test_the_campaigns_screen_leads_with_the_party_and_offers_what_each_can_use(evening):
    await evening.gm.slash("dano", alvo="Ana", pontos=2)
    await evening.gm.slash("condicao", alvo="Ana", nome="Gripe")
    await evening.admin.slash("campanha regras", dano_minimo=True)

    screen = await evening.gm.slash("campanha ver")

    assert "**Ana** 4/6 · Gripe" in screen.text.split("\n")[1]
    assert screen.text.count("\n- ") == 1
    assert screen.labels == ["Novo combate", "Pedir Teste", "Dar", "Descansar", "Presença", "Diário"]
    assert (await evening.ana.slash("campanha ver")).labels == ["Diário"]


async def test_someone_away_is_left_out_with_their_companion_until_they_play(evening):
    presence = await evening.gm.press(await evening.gm.slash("campanha ver"), "Presença")
    await evening.gm.select(presence, "Bia")

    await evening.gm.slash("dano", alvo="personagens", pontos=1)
    await evening.gm.slash("pedir")
    assert await hit_points(evening) == {"Ana": 6, "Bia": 5, "Baleia": 6}
    assert evening.pinged()[-1] == [evening.bia.member.id]
    assert (await exported(evening))["Ana"]["ausente"]

    await evening.ana.slash("teste", [1, 1])
    await evening.gm.slash("dano", alvo="personagens", pontos=1)
    assert await hit_points(evening) == {"Ana": 5, "Bia": 4, "Baleia": 5}


async def test_the_gm_rolls_no_initiative_for_someone_away_and_joining_brings_them_back(evening):
    await evening.bia.slash("ficha editar", ausente=True)
    await evening.gm.slash("combate iniciar")

    await evening.gm.slash("iniciativa", FIRST + FIRST, quem="personagens")
    assert await evening.names() == ["Ana", "Baleia"]

    await evening.bia.slash("iniciativa", FIRST)
    assert "ausente" not in (await exported(evening))["Bia"]


async def test_only_someone_who_runs_a_character_marks_presence(evening):
    press = {"type": 2, "custom_id": "peleja:set-presence:1:0:1:2"}

    answer = await evening.bia.press_even_if_gone(evening.live, press)

    assert "campanha mestre" in answer
    assert not any("ausente" in sheet for sheet in (await exported(evening)).values())


async def test_the_diary_tells_the_evening_newest_first_and_a_sheets_only_its_own(evening):
    await evening.gm.slash("dar", itens="35 PO", alvo="Bia")
    await evening.gm.slash("defesa", [1, 1], alvo="Ana", tema="fosso", dano=2)
    await evening.ana.slash("ficha editar", pv=8)

    whole = (await diary_of(evening.bia)).text
    own = (await diary_of(evening.bia, "ficha ver")).text

    places = [whole.index(part) for part in ("6 → 8", "fosso", "6 → 4/6", "PO ×35", "contra Alvo")]
    assert places == sorted(places) and whole.count("<t:") == 4
    assert "PO ×35" in own and "Ana" not in own


async def test_an_older_mistake_is_undone_alone_from_the_diary(evening):
    await evening.gm.slash("dano", alvo="Ana", pontos=3)
    await evening.gm.slash("dano", alvo="Ana", pontos=1)
    assert not any(label.startswith("Desfazer") for label in (await diary_of(evening.ana)).labels)

    await evening.gm.press(await diary_of(evening.gm), "Desfazer 2")

    assert (await hit_points(evening))["Ana"] == 5
    assert [label[:10] for label in (await diary_of(evening.gm)).labels] == ["Desfazer 3"]


async def test_a_reopened_fight_has_one_line_in_the_diary(evening):
    await evening.gm.slash("desfazer")
    assert "contra Alvo" not in await diary_of(evening.ana)

    await evening.gm.slash("combate encerrar")
    assert (await diary_of(evening.ana)).text.count("contra Alvo") == 1


async def test_the_diary_shows_players_no_secret_even_after_its_entry_is_deleted(evening):
    admin = evening.admin
    await admin.slash("poder criar", nome="Elixir negro", cura=1, usos=1, recarga="nunca", so_mestre=True)
    await admin.slash("traco criar", nome="Lobisomem", so_mestre=True)
    await admin.slash("dar", itens="Elixir negro", alvo="Ana")
    await admin.slash("ficha editar", nome="Ana", tracos="Lobisomem")
    assert "Elixir negro" in await diary_of(admin)
    await admin.slash("bolsa", itens="-1 Elixir negro", quem="Ana")
    await admin.slash("poder remover", nome="Elixir negro")

    for person in (evening.bia, evening.gm):
        page = await diary_of(person)
        shown = page.text + str(page.labels)
        assert "um item secreto" in shown and "Elixir" not in shown and "Lobisomem" not in shown


async def test_the_diary_turns_pages_and_keeps_only_its_latest_entries(evening, monkeypatch):
    monkeypatch.setattr(diary, "ENTRIES_A_PAGE", 2)
    monkeypatch.setattr(journal, "KEPT_ENTRIES", 3)
    for count in (11, 12, 13, 14):
        await evening.gm.slash("dar", itens=f"{count} PO", alvo="Ana")

    first = await diary_of(evening.ana)
    assert "×14" in first and "×12" not in first
    older = await evening.ana.press(first, "Mais antigos")
    assert "×12" in older and "×11" not in older and older.labels == ["Mais recentes"]


async def test_erasure_takes_a_persons_topics_and_characters_out_of_the_diary(evening):
    await evening.gm.slash("defesa", [1, 1], alvo="Ana", tema="meu tema", dano=1)
    await evening.bia.slash("bolsa", itens="carta de amor")

    for person in (evening.gm, evening.bia):
        await person.press(await person.slash("esquecer eu"), "Apagar")

    rows = str((await evening.rows())["journal"])
    assert not any(part in rows for part in ("meu tema", "carta", str(evening.gm.member.id)))
    assert str(evening.bia.member.id) not in rows and "6 → 5/6" in await diary_of(evening.ana)


async def test_a_failed_asked_test_applies_its_stakes_as_the_askers_undoable_change(evening):
    asked = await evening.gm.slash("pedir", tema="fosso", alvo="Ana, Bia", dano=2, condicao="Preso")
    assert "2 de dano" in asked and "Preso" in asked

    await evening.ana.press(asked, "Rolar", [1, 2])
    await evening.bia.press(asked, "Rolar", [5, 6])
    assert "2 sucessos" in text_of(evening.now(asked))
    assert await hit_points(evening) == {"Ana": 4, "Bia": 6, "Baleia": 6}
    assert (await evening.ana.press(evening.now(asked), "Desfazer: Ana")).private

    await evening.gm.slash("desfazer")
    assert not {"pv_atual", "condicoes"} & (await exported(evening))["Ana"].keys()


async def test_stakes_need_the_right_to_run_every_target(evening):
    refusal = await evening.bia.slash("pedir", alvo="Ana", dano=2)

    assert refusal.private and "campanha mestre" in refusal
    assert (await evening.gm.slash("pedir", dano=0)).private


async def test_in_a_fight_stakes_are_a_step_and_whoever_plays_at_the_tap_rolls(table):
    await table.duel()
    asked = await table.gm.slash("pedir", alvo="Ana, Alvo", dano=3)
    await table.gm.slash("combate editar", quem="Ana", jogador=table.bia)
    await table.gm.slash("combate mestre", membro=table.admin)

    assert (await table.ana.press(asked, "Rolar")).private
    await table.bia.press(asked, "Rolar", [1, 1])
    await table.admin.press(asked, "Rolar", [1, 1])
    await table.admin.slash("desfazer")

    assert (await table.get("Ana"), await table.get("Alvo")) == (3, 20)


async def test_a_creature_rolls_and_resists_with_its_traits(evening):
    admin = evening.admin
    await admin.slash("traco criar", nome="Atento", efeito="vantagem", em="perceber")
    await admin.slash("traco criar", nome="Teimoso", efeito="impoe_desvantagem", em="convencer")
    await admin.slash("bestiario criar", nome="Porteiro", tracos="Atento, Teimoso")
    await admin.slash("bestiario criar", nome="Espião", so_mestre=True)

    assert "Porteiro" in await evening.gm.slash("teste", [1, 1, 6], quem="Porteiro", tema="perceber")
    assert "Porteiro" in await evening.ana.slash(
        "habilidade", [1], descricao="oi", alvo="porte", tema="convencer"
    )
    assert (await evening.gm.slash("teste", quem="Espião")).private
    assert not (await admin.slash("teste", [1, 1], quem="Espião")).private
    await admin.slash("campanha mestre", membro=evening.gm)
    assert (await evening.ana.slash("teste", quem="Porteiro")).private


async def test_a_gm_rolls_in_secret_for_the_party_and_reads_and_changes_all_the_bags(evening):
    rolled = await evening.gm.slash("teste", [1, 1] * 3, quem="personagens", secreto=True)
    assert rolled.private and all(name in rolled for name in ("Ana", "Bia", "Baleia"))
    assert (await evening.ana.slash("teste", quem="personagens")).private

    await evening.gm.slash("dar", itens="2 rações", alvo="personagens")
    await evening.bia.slash("bolsa", itens="-1 ração")
    await evening.gm.slash("bolsa", itens="-1 ração", quem="personagens")
    assert (
        "Bia" in (short := await evening.gm.slash("bolsa", itens="-1 ração", quem="Ana e Bia"))
        and short.private
    )

    bags = await evening.gm.slash("bolsa", quem="todos")
    assert "**Ana**: rações ×1" in bags and "**Bia**: —" in bags and "**Baleia**: —" in bags


async def test_in_a_fight_a_gift_reaches_those_who_have_not_joined(evening):
    await evening.gm.slash("combate iniciar")
    await evening.bia.slash("iniciativa", FIRST)

    await evening.gm.slash("dar", itens="5 XP", alvo="Ana, Bia")

    assert [sheet.get("bolsa") for sheet in (await exported(evening)).values()] == [
        {"XP": 5},
        {"XP": 5},
        None,
    ]


async def test_someone_away_is_in_no_group_of_the_fight_that_they_are_still_in(evening):
    gm = evening.gm
    await evening.gather([(evening.ana, FIRST + FIRST), (evening.bia, FIRST)])
    await evening.ana.slash("ficha editar", ausente=True)
    assert "Ana" not in await gm.slash("pedir") and "Baleia" not in await gm.slash("pedir", alvo="todos")
    await gm.slash("dano", alvo="personagens", pontos=1)
    await gm.slash("defesa", [1, 1], alvo="jogadores", dano=1)
    await gm.slash("teste", [1, 1], quem="personagens")
    await gm.slash("condicao", alvo="personagens", nome="Febre")
    await gm.slash("dar", alvo="personagens", itens="XP")
    await gm.slash("dano", alvo="Ana.", pontos=1)
    assert await hit_points(evening) == {"Ana": 5, "Bia": 4, "Baleia": 6}
    assert not await evening.get("Ana", "conditions") and not await evening.get("Ana", "bag")


async def test_someone_away_is_neither_attacked_by_default_nor_simulated(evening):
    gm = evening.gm
    await evening.gather([(evening.ana, LAST + LAST), (evening.bia, LAST)], quantidade=2, dados=1)
    await gm.slash("proximo")
    await evening.ana.slash("ficha editar", ausente=True)
    simulated = await gm.slash("simular", lutas=50)
    assert "Bia" in simulated and "Ana" not in simulated and "Baleia" not in simulated
    await gm.slash("inimigo atacar", [5, 5])
    hp = await hit_points(evening)
    assert (hp["Ana"], hp["Baleia"], hp["Bia"]) == (6, 6, 4)


async def test_whoever_runs_a_character_marks_them_away_but_edits_nothing_else(evening):
    gm = evening.gm
    await evening.gather([(evening.bia, FIRST)])
    await gm.slash("combate encerrar")
    assert "/campanha mestre" in await evening.ana.slash("ficha editar", nome="Bia", ausente=True)
    assert "de outra pessoa" in await gm.slash("ficha editar", nome="Bia", ausente=True, pv=1)
    assert "ausente" not in await gm.slash("campanha ver")
    await gm.slash("ficha editar", nome="Bia", ausente=True)
    assert "ausente" in await gm.slash("campanha ver")


async def test_several_initiatives_in_one_step_take_a_line_each(evening):
    await evening.gather([])
    joined = await evening.ana.slash("iniciativa", FIRST + LAST)
    assert "**6**✓ · 1  **Ana**: age antes" in joined and "4 · 4  **Baleia**: age depois" in joined


async def test_the_diary_keeps_the_dice_of_a_list(evening):
    await evening.gm.slash("dar", [3, 4], itens="2d6 PO", alvo="personagens")
    assert "2d6: 3 + 4 = 7" in await diary_of(evening.bia)


async def test_a_condition_at_stake_between_fights_says_when_it_ends(evening):
    assert "próximo combate" in await evening.gm.slash("pedir", condicao="Veneno")


async def test_the_gm_rolls_for_the_party_before_it_joins_the_fight(evening):
    await evening.gm.slash("combate iniciar", inimigos="ogro")
    rolled = await evening.gm.slash("teste", [1] * 6, quem="personagens", secreto=True)
    assert rolled.private and "Bia" in rolled
