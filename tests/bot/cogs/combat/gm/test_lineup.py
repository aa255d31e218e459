import random

import pytest

from bot.cogs.combat.gm import lineup
from bot.models.creatures import CreatureEntry
from bot.problem import Problem
from bot.ui import words
from tests.bot.table import is_private


def bestiary(*names):
    return lineup.Bestiary([CreatureEntry(name=name) for name in names])


def parsed(typed, known):
    return [(item.how_many.most if item.how_many else 1, item.name) for item in known.parse(typed)]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2 cultistas, 1 ogro", [(2, "cultistas"), (1, "ogro")]),
        ("ogro", [(1, "ogro")]),
        ("2x goblin; 3 X lobo + ogro x2", [(2, "goblin"), (3, "lobo"), (2, "ogro")]),
        ("dois goblins e UMA onça e Três lobos", [(2, "goblins"), (1, "onça"), (3, "lobos")]),
        ("two wolves and 1 ogre", [(2, "wolves"), (1, "ogre")]),
        ("2 xamãs", [(2, "xamãs")]),
        ("3goblins,, ", [(3, "goblins")]),
        ("cão de ferro e fogo", [(1, "cão de ferro"), (1, "fogo")]),
        ('2 "cães de ferro e fogo"', [(2, "cães de ferro e fogo")]),
        (
            "3 giant rats, an owlbear, and two dire wolves.",
            [(3, "giant rats"), (1, "owlbear"), (2, "dire wolves")],
        ),
        ("1 hidra de 7 cabeças+2 mulas", [(1, "hidra de 7 cabeças"), (2, "mulas")]),
        ("2 orcs com facas e um chefe", [(2, "orcs com facas"), (1, "chefe")]),
        ('2 "orcs com arcos e flechas", chefe', [(2, "orcs com arcos e flechas"), (1, "chefe")]),
        ("orc with an axe", [(1, "orc with an axe")]),
        ("umbra, Sete-peles", [(1, "umbra"), (1, "Sete-peles")]),
        (" , ", []),
    ],
)
def test_a_list_is_read_as_counts_and_names(typed, read):
    assert parsed(typed, bestiary()) == read


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("tres olhos", [(1, "tres olhos")]),
        ("2 Três Olhos, três lobos", [(2, "Três Olhos"), (3, "lobos")]),
        ("ogro, Grok, o Feio, 2 lobos", [(1, "ogro"), (1, "Grok, o Feio"), (2, "lobos")]),
        ("2 grok, o feio", [(2, "grok, o feio")]),
        ("Robô X9", [(1, "Robô X9")]),
    ],
)
def test_a_name_of_the_bestiary_is_never_taken_for_a_count_or_a_list(typed, read):
    assert parsed(typed, bestiary("Três Olhos", "Grok, o Feio", "Robô X9")) == read


PLURALS = {
    "ladrões": "Ladrão", "cães": "Cão", "lobos gigantes": "Lobo gigante", "homens-lagarto": "Homem-lagarto",
    "goblins": "Goblin", "chacais": "Chacal", "caçadores": "Caçador", "aprendizes": "Aprendiz",
    "zumbis": "Zumbi", "anciãos": "Ancião", "camponeses": "Camponês", "abutres": "Abutre",
    "cães de caças": "Cão de caças", "dragões azuis": "Dragão azul", "heróis": "Herói", "reis": "Rei",
    "samurais": "Samurai", "répteis": "Réptil", "árvores vivas": "Árvore viva", "gremlins": "Gremlin",
    "Cerberus": "Cerberus", "tatus": "Tatu", "baús": "Baú",
    "wolves": "Wolf", "zombies": "Zombie", "skeletons": "Skeleton", "dragons": "Dragon", "ravens": "Raven",
    "paladins": "Paladin", "vampires": "Vampire", "witches": "Witch", "dwarves": "Dwarf", "harpies": "Harpy",
    "chaos knights": "Chaos knight", "venomous snakes": "Venomous snake", "men-at-arms": "Man-at-arms",
    "anões": "Anão", "lobisomens": "Lobisomem", "pinguins": "Pinguim", "javalis": "Javali",
    "FEITICEIROS": "FEITICEIRO", "valkyries": "Valkyrie", "faeries": "Faerie", "succubus": "Succubus",
}  # fmt: skip


@pytest.mark.parametrize(("plural", "singular"), PLURALS.items())
def test_a_plural_finds_its_creature_and_names_an_unknown_one(plural, singular):
    assert bestiary(*PLURALS.values()).identify(plural).name == singular
    assert lineup.assign_name(plural, several=True) == singular


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("LADROES", "Ladrão"),
        ("homens lagarto", "Homem-lagarto"),
        ("mortos-vivos", "Morto-vivo"),
        ("lobo", "Lobo"),
        ("lobo gig", "Lobo gigante"),
        ("ladr", "Ladrão"),
        ("la", None),
        ("rato", None),
        ("dragão", None),
    ],
)
def test_a_creature_is_found_by_a_prefix_but_not_by_its_first_word(typed, found):
    known = bestiary("Ladrão", "Homem-lagarto", "Morto-vivo", "Lobo", "Lobo gigante", "Rato gigante")
    assert getattr(known.identify(typed), "name", None) == found


def test_an_ambiguous_prefix_lists_the_creatures():
    with pytest.raises(Problem, match=r"Mandingueiro.*Mantícora"):
        bestiary("Mandingueiro", "Mantícora").identify("man")


def test_a_single_unknown_creature_keeps_its_final_s():
    assert lineup.assign_name("lucas", several=False) == "Lucas"


@pytest.mark.parametrize(
    ("typed", "faces", "names"),
    [
        ("1d4 lobos", [2], ["Lobo 1", "Lobo 2"]),
        ("d4+1 lobos + 1 ogro", [1], ["Lobo 1", "Lobo 2", "Ogro"]),
        ("2d4-1 lobos", [1, 1], ["Lobo"]),
        ("2 lobos 1 ogro", [], ["Lobo 1", "Lobo 2", "Ogro"]),
        ("1 ogro 1d4 lobos", [1], ["Ogro", "Lobo"]),
        ("ogro 2 lobos.", [], ["Ogro", "Lobo 1", "Lobo 2"]),
        ("2 lobos e ogro", [], ["Lobo 1", "Lobo 2", "Ogro"]),
        ("2 orcs com facas e ogro", [], ["Orc com facas 1", "Orc com facas 2", "Ogro"]),
        ("2 lobos um ogro", [], ["Lobo 1", "Lobo 2", "Ogro"]),
        ("2 lobos / ogro & goblin", [], ["Lobo 1", "Lobo 2", "Ogro", "Goblin"]),
        ("2x lobo", [], ["Lobo 1", "Lobo 2"]),
        ("2xlobo", [], ["Lobo 1", "Lobo 2"]),
        ("x2 lobo", [], ["Lobo 1", "Lobo 2"]),
        ("lobo (2)", [], ["Lobo 1", "Lobo 2"]),
        ("lobo x1d4", [2], ["Lobo 1", "Lobo 2"]),
        ("2 bandidos 1 chefe", [], ["Bandido 1", "Bandido 2", "Chefe"]),
    ],
)
async def test_a_lineup_means_what_it_says_in_both_commands(sqlite_table, typed, faces, names):
    table = sqlite_table
    assert ("🎲" in await table.gm.slash("combate iniciar", faces, inimigos=typed)) == bool(faces)
    assert await table.names() == names

    await table.gm.slash("combate remover", quem="todos")
    await table.gm.slash("combate encerrar")
    await table.gm.slash("combate iniciar")
    assert ("🎲" in await table.gm.slash("inimigo adicionar", faces, nome=typed)) == bool(faces)
    assert await table.names() == names


async def test_what_is_not_understood_makes_no_enemy_and_rolls_no_die(sqlite_table):
    for typed in (
        "lobos 3",
        "2-3 lobos",
        "1,5 lobos",
        "1.5 lobos",
        "2 ou 3 lobos",
        "alguns lobos",
        "uma dúzia de lobos",
        "1d4",
        "1d4-1 lobos",
        "0d4 lobos",
        "1d0 lobos",
        "1d4 lobos, 99 ratos",
        "1d4 lobos, 3",
        "d lobos 1d4",
        "1d4lobos",
        "-1 ogro",
        "2 lobos 3 pv",
        "2 lobos, 3 pv",
        "2 lobos com 3 pv",
        "lobo (0 pv)",
        "lobo (1000 pv)",
        "ogro (2 dados)",
        "um casal de onças",
        "2 lobos (3)",
        "bandido 3",
        "2 goblins com arcos e flechas",
        "2 bandits with swords, shields and 1 ogro",
        "1 ogro com 2 lobos",
        "lobo (3 pv",
    ):
        assert (await sqlite_table.gm.slash("combate iniciar", inimigos=typed)).private, typed


@pytest.mark.parametrize(
    "name", ["Sete Peles", "Guarda 7", "Grok, o Feio", "3º Guarda", "Cão de ferro e fogo"]
)
async def test_one_new_enemy_keeps_the_name_that_it_was_given(sqlite_table, name):
    await sqlite_table.gm.slash("combate iniciar")
    await sqlite_table.gm.slash("inimigo adicionar", nome=name)
    assert await sqlite_table.names() == [name]


@pytest.mark.parametrize("typed", ["Ronins", "Penguins", "Cyclops", "Guarda-costas"])
def test_a_word_with_no_known_singular_stays_as_typed(typed):
    assert lineup.assign_name(typed, several=True) == typed


@pytest.mark.parametrize("seed", range(5))
def test_a_printed_lineup_reads_back_as_itself(seed):
    chance = random.Random(seed)
    names = [
        "Três Olhos",
        "Grok, o Feio",
        "Robô X9",
        "Cão de ferro e fogo",
        "Guarda 7",
        "Lobo",
        "Sr. Z.",
        "Ogro (3)",
    ]
    known = bestiary(*names)
    for _ in range(50):
        squads = [(chance.randint(1, 9), name) for name in chance.sample(names, chance.randint(1, 6))]
        assert parsed(", ".join(words.squad(name, count) for count, name in squads), known) == squads


async def test_hp_in_a_lineup_is_set_and_the_options_cannot_be_read(sqlite_table):
    table = sqlite_table
    opened = await table.gm.slash("combate iniciar", inimigos="2 esqueletos (3 pv), lobo (HP: 9) x1, lobo")
    added = await table.gm.slash("inimigo adicionar", nome="vulto (7pv)", quantidade=2)
    assert [c["hp"] for c in (await table.state())["combatants"]] == [3, 3, 9, 3, 7, 7]
    assert not opened.private and is_private(opened.result.response) and is_private(added.result.response)
    assert not is_private((await table.gm.slash("inimigo adicionar", nome="2 lobos")).result.response)


async def test_an_encounter_keeps_the_hp_of_its_lineup(sqlite_table):
    admin = sqlite_table.admin
    assert "9 PV" in await admin.slash("encontro criar", nome="Toca", inimigos="2 lobos (9 pv) e lobo")
    await admin.slash("combate iniciar", encontro="Toca")
    assert [c["hp"] for c in (await sqlite_table.state())["combatants"]] == [9, 9, 3]


async def test_the_dice_of_hidden_enemies_are_shown_only_to_the_gm(sqlite_table):
    await sqlite_table.duel()
    reply = await sqlite_table.gm.slash("inimigo adicionar", [3], nome="1d4 lobos", oculto=True)
    assert "1d4: **3**" in reply and all(map(is_private, reply.messages))
