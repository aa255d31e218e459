import pytest

from bot.cogs.pace.setting import seconds_in
from bot.problem import Problem


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90s", 90),
        ("30 min", 1800),
        ("12H", 43200),
        ("2 dias", 172800),
        ("1h30", 5400),
        ("1,5h", 5400),
        ("1d e 2h", 93600),
        ("0", 0),
    ],
)
def test_a_duration_is_read_as_people_write_it(typed, seconds):
    assert seconds_in(typed) == seconds


@pytest.mark.parametrize("typed", ["4s", "31d", "90", "amanhã", "-5min", "2 meses"])
def test_any_other_is_refused_with_examples(typed):
    with pytest.raises(Problem, match="30min"):
        seconds_in(typed)
