import contextlib
import random

import pytest

from bot.cogs.maps import sizes
from bot.problem import Problem


def size_of(name, width=None, height=None, pixels=(3080, 2380)):
    sizes.require_within_limits(width, height)
    return sizes.with_picture(width, height, name, pixels)


@pytest.mark.parametrize(
    "name",
    [
        "taverna_22x17.jpg",
        "Taverna_22_X_17.png",
        "[22×17].webp",
        "2_3080x2380_22x17_140ppi.jpg",
        "17x22.jpg",
        "Taverna22x17Noite.jpg",
        "a_140px.jpg",
        "140_PPI.png",
        "a_22x17_70px.jpg",
        "a_22x17_44x34_140ppi.jpg",
        "2x2_a_22x17.jpg",
        "3080x2380px_140ppi.jpg",
    ],
)
def test_a_size_in_the_files_name_is_enough(name):
    assert size_of(name) == (22, 17)


def test_options_come_before_the_name_and_a_missing_one_follows_the_proportions():
    assert size_of("a_8x6.png", width=44) == size_of("a.png", height=34) == (44, 34)
    assert size_of("a_8x6.png", 10, 10) == (10, 10)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a_1920x1080.png", {}, "quantas casas"),
        ("a_22x17_44x34.png", {}, "quantas casas"),
        ("a_66x51.png", {}, "66 × 51"),
        ("a_35px.png", {}, "88 × 68"),
        ("a_0x0.png", {}, "não combina"),
        ("a_20x20.png", {}, "não combina com uma imagem de 3080 × 2380"),
        ("a_300ppi.png", {}, "não combina"),
        ("a_22x17.5.png", {}, "quantas casas"),
        ("k9d4x3qf81.jpg", {}, "quantas casas"),
        ("a_22x17.png", {"width": 0}, "de 1 a 52"),
        ("a.png", {"height": 51}, "66 × 51"),
    ],
)
def test_a_size_that_is_missing_ambiguous_or_too_large_is_refused(name, options, cause):
    with pytest.raises(Problem, match=cause):
        size_of(name, **options)


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("Forte_25.5x33.jpg", (1275, 1650)),
        ("Forte_50px.jpg", (1275, 1650)),
        ("a_800px.png", (800, 800)),
        ("a_1200x600px.png", (1200, 1200)),
        ("a_50x50px.png", (1000, 1000)),
    ],
)
def test_numbers_that_are_no_grid_are_not_taken_for_one(name, pixels):
    with pytest.raises(Problem, match="quantas casas"):
        size_of(name, pixels=pixels)


def test_a_nearly_square_map_takes_the_closer_way_round():
    assert size_of("a_50x51.png", pixels=(5100, 5000)) == (51, 50)


def test_no_name_distorts_a_picture():
    rng, accepted = random.Random(1), 0
    for _ in range(3000):
        name = "".join(rng.choices([*"123456_.", "x", "x", "px", "a"], k=6))
        pixels = rng.randrange(2, 9) * 300, rng.randrange(2, 9) * 300
        with contextlib.suppress(Problem):
            width, height = size_of(name, pixels=pixels)
            assert width / height == pytest.approx(pixels[0] / pixels[1], rel=0.15), name
            accepted += 1
    assert accepted > 20
