import re
from itertools import cycle

import pytest

from bot.cogs.dice.mistakes import explain
from bot.cogs.dice.notation import evaluate, show
from bot.i18n import Language, speaking
from bot.problem import Problem
from rules.notation import BadNotation, Reason


class Cycling:
    def __init__(self, *faces):
        self.faces = cycle(faces)

    def roll(self, sides):
        return next(self.faces)


def shown(text, *faces, who="Ana"):
    return show(who, evaluate(text, Cycling(*faces)))


def refusal(text):
    with pytest.raises(Problem) as caught:
        evaluate(text, Cycling(6))
    return caught.value.text


def in_bold(text):
    return re.findall(r"\*\*(.*?)\*\*", text)


def test_a_roll_says_who_rolled_what_as_it_was_understood():
    reply = shown("4D6 d1+2 força", 6, 5, 1, 3)

    assert reply.text == "🎲 Ana rola `4d6dl1 + 2` · força\n[6, 5, ~~1~~, 3] + 2 = **16**"
    assert not reply.files


@pytest.mark.parametrize(
    ("text", "faces", "body"),
    [
        ("3d6t5", [5, 2, 6], "[__5__✓, 2, __6__✓] = **2** sucessos"),
        ("2d6t5", [5, 2], "[__5__✓, 2] = **1** sucesso"),
        ("2d6t5", [1, 2], "[1, 2] = **0** sucessos"),
        ("2d6kl1>>5", [5, 6], "[__5__✓, ~~6~~] = **1** sucesso"),
        ("d6!", [6, 2], "[6!, 2] = **8**"),
        ("3dF", [1, 2, 3], "[−, 0, +] = **0**"),
        ("-(d6+1)*1000/2", [3], "-([3] + 1) × 1000 ÷ 2 = **-2000**"),
        ("2#d6", [3, 4], "1. [3] = **3**\n2. [4] = **4**"),
        ("d20+5>=15", [10], "[10] + 5 = **15** ≥ 15? ✅ Sucesso"),
        ("d20>d20+1", [10, 9], "[10] = **10** > 10 ([9] + 1)? ❌ Falha"),
    ],
)
def test_every_die_is_shown_and_only_totals_are_bold(text, faces, body):
    assert shown(text, *faces).text.split("\n", 1)[1] == body


@pytest.mark.parametrize(
    ("text", "hint"), [("3d6>=5", "3d6>>5"), ("3d6>4", "3d6>>5"), ("3d6<3", "3d6<<2"), ("3d6=1", "3d6<<1")]
)
def test_comparing_a_pool_with_a_face_hints_at_counting(text, hint):
    assert shown(text, 2).text.endswith(f"use `{hint}`.")


@pytest.mark.parametrize("text", ["2d6>=7", "d20>=15", "3d6>>5>=2"])
def test_a_plain_comparison_has_no_hint(text):
    assert len(shown(text, 2).text.splitlines()) == 2


def test_names_and_labels_cannot_forge_a_total_or_ping():
    text = shown('d6 "**99** @everyone"', 4, who="**20**\n<@1>").text

    assert in_bold(text) == ["4"]
    assert "@everyone" not in text
    assert len(text.splitlines()) == 2


def test_a_long_roll_keeps_its_total_and_attaches_every_die():
    reply = shown("1000d6dl1 chuva", 6, 5)

    assert in_bold(reply.text) == ["5495"]
    assert "chuva" in reply.text
    dice = reply.files["rolagem.txt"].decode().splitlines()[-1]
    assert (dice.count("6,"), dice.count("(5)"), dice.count(",")) == (500, 1, 999)


@pytest.mark.parametrize("spoken", Language)
@pytest.mark.parametrize(
    ("text", "total"), [("100#-d1000000*1000<0", "-1000000000"), ("100#10d1000000>=5", "10000000")]
)
def test_the_largest_roll_keeps_all_its_totals_within_a_message(spoken, text, total):
    with speaking(spoken):
        reply = shown(f"{text} {'_' * 275}", 1_000_000, who="*" * 32)

    assert len(reply.text) <= 1900
    assert in_bold(reply.text) == [total] * 100


def test_a_refusal_points_at_the_mistake_and_suggests_a_roll():
    text = refusal("2d6 x2")

    assert "caractere 5:\n```\n2d6 x2\n    ^\n```\n" in text
    assert text.endswith("Você quis dizer `2d6 * 2`?")


def test_a_long_text_is_cut_around_its_mistake():
    _, _, excerpt, caret, *_ = refusal("1+" * 60 + "?" + "+1" * 60).splitlines()

    assert excerpt[caret.index("^")] == "?"
    assert len(excerpt) <= 34


def test_backticks_cannot_close_the_code_block():
    text = refusal("2d6 3 ```@here")

    assert text.count("```") == 2
    assert "@here" not in text.split("```")[2]


@pytest.mark.parametrize(("text", "limit"), [("1001d6", "1.000"), ("d6!", "1.000"), ("1" * 6000, "300")])
def test_a_limit_is_named(text, limit):
    assert limit in refusal(text)


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_is_explained_in_both_languages(reason):
    mistake = BadNotation(reason, 0, most=7)
    advice = set()
    for spoken in Language:
        with speaking(spoken):
            advice.add(explain("?", mistake).text.split("```")[2])

    assert len(advice) == 2
