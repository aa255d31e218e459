from types import SimpleNamespace

import pytest

from bot.interactions.lookup import Lookup, find, find_all
from bot.problem import Problem


def things(*names):
    return [SimpleNamespace(name=name) for name in names]


CAST = things("Goblin 1", "Goblin 10", "João d'Ávila", "Grok, o Feio", "Grok", "Ogro")


@pytest.mark.parametrize(
    ("typed", "found"),
    [("goblin1", "Goblin 1"), ("JOAO  D’AVILA", "João d'Ávila"), ("og", "Ogro"), ("grok", "Grok")],
)
def test_an_exact_name_wins_and_then_a_unique_prefix(typed, found):
    assert find(typed, CAST).name == found


def test_an_ambiguous_name_lists_only_its_candidates():
    with pytest.raises(Problem) as refusal:
        find("gob", CAST)
    assert "**Goblin 1**, **Goblin 10**" in refusal.value.text and "Ogro" not in refusal.value.text


def test_an_unknown_name_is_escaped_and_the_likeliest_of_many_comes_first():
    with pytest.raises(Problem) as refusal:
        find("*orgo*", [*things(*(f"Lince {n}" for n in range(30))), *things("Ogro")])
    assert (
        r"**\*orgo\***. Você pode escolher: **Ogro**, " in refusal.value.text
        and "(+21)" in refusal.value.text
    )


def test_with_nothing_to_choose_from_the_refusal_says_so():
    with pytest.raises(Problem, match="não há nada"):
        find("ogro", [])


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("og, goblin 1", ["Ogro", "Goblin 1"]),
        ("ogro,OGRO, og,", ["Ogro"]),
        ("grok, o feio, ogro", ["Grok, o Feio", "Ogro"]),
        ("grok, ogro", ["Grok", "Ogro"]),
    ],
)
def test_a_list_gives_each_thing_once_even_when_names_hold_commas(typed, found):
    assert [thing.name for thing in find_all(typed, CAST)] == found


@pytest.mark.parametrize("typed", ["ogro, dragão", "ogro, gob", ",,"])
def test_one_bad_name_refuses_the_whole_list(typed):
    with pytest.raises(Problem):
        find_all(typed, CAST)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Ana e Ogro", ["Ana", "Ogro"]),
        ("ana, ogro, and goblin 2", ["Ana", "Ogro", "Goblin 2"]),
        ("Goblin 1,2 E ana; og", ["Goblin 1", "Goblin 2", "Ana", "Ogro"]),
        ("grok, o feio e ana", ["Grok, o Feio", "Ana"]),
        ("ana e cão de ferro e fogo 2", ["Ana", "Cão de ferro e fogo 2"]),
        ("cães de ferro e fogo e fada", ["Cão de ferro e fogo 1", "Cão de ferro e fogo 2", "Fada"]),
        ("cão de ferro e fogo 1-2", ["Cão de ferro e fogo 1", "Cão de ferro e fogo 2"]),
        ("sal e p", ["Sal e Pimenta"]),
    ],
)
def test_e_and_and_separate_names_that_do_not_hold_them(typed, found):
    cast = things("Ana", "Ogro", "Fada", "Goblin 1", "Goblin 2", "Grok, o Feio", "Sal e Pimenta")
    cast += things("Cão de ferro e fogo 1", "Cão de ferro e fogo 2")
    assert [thing.name for thing in Lookup(cast, groups={}).several(typed)] == found
