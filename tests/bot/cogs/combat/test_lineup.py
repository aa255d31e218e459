import pytest

from bot.cogs.combat import lineup
from bot.models.creatures import CreatureEntry
from bot.problem import Problem


def bestiary(*names):
    return [CreatureEntry(name=name) for name in names]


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
        ("cão de ferro e fogo", [(1, "cão de ferro e fogo")]),
        ("umbra, Sete-peles", [(1, "umbra"), (1, "Sete-peles")]),
        ("-1 ogro, 3", [(-1, "ogro"), (3, "")]),
        (" , ", []),
    ],
)
def test_a_list_is_read_as_counts_and_names(typed, read):
    assert lineup.parse(typed) == read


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
    assert lineup.parse(typed, bestiary("Três Olhos", "Grok, o Feio", "Robô X9")) == read


PLURALS = {
    "ladrões": "Ladrão", "cães": "Cão", "lobos gigantes": "Lobo gigante", "homens-lagarto": "Homem-lagarto",
    "goblins": "Goblin", "chacais": "Chacal", "caçadores": "Caçador", "aprendizes": "Aprendiz",
    "zumbis": "Zumbi", "anciãos": "Ancião", "camponeses": "Camponês", "abutres": "Abutre",
    "cães de caças": "Cão de caças", "dragões azuis": "Dragão azul", "heróis": "Herói", "reis": "Rei",
    "samurais": "Samurai", "répteis": "Réptil", "árvores vivas": "Árvore viva", "gremlins": "Gremlin",
    "wolves": "Wolf", "zombies": "Zombie",
}  # fmt: skip


@pytest.mark.parametrize(("plural", "singular"), PLURALS.items())
def test_a_plural_finds_its_creature_and_names_an_unknown_one(plural, singular):
    assert lineup.identify(plural, bestiary(*PLURALS.values())).name == singular
    assert lineup.christen(plural, 2) == singular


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
    assert getattr(lineup.identify(typed, known), "name", None) == found


def test_an_ambiguous_prefix_lists_the_creatures():
    with pytest.raises(Problem, match=r"Mandingueiro.*Mantícora"):
        lineup.identify("man", bestiary("Mandingueiro", "Mantícora"))


def test_a_single_unknown_creature_keeps_its_final_s():
    assert lineup.christen("lucas", 1) == "Lucas"
