"""The simulator's report, as text and as a chart."""

from collections import Counter
from fractions import Fraction
from math import ceil

from PIL import Image, ImageDraw

from bot.i18n import N_, _, ngettext, number
from bot.markup import bold, paginate, plain
from bot.ui.font import font
from bot.ui.png import INK, PAPER, png
from bot.ui.reply import Picture, Reply
from bot.ui.words import decimal, percent
from rules.analysis.simulation import MAX_ROUNDS, Report, Risk, Verdict

RISKS_SIZE = 900

_VERDICTS = {
    Verdict.EASY: N_("🟢 **Easy fight:** the characters win, and seldom does anyone fall."),
    Verdict.MODERATE: N_("🟡 **Moderate fight:** victory is likely, but someone may fall."),
    Verdict.HARD: N_("🟠 **Hard fight:** defeat is a real risk."),
    Verdict.DEADLY: N_("🔴 **Deadly fight:** the characters win less than half the time."),
    Verdict.UNDECIDED: N_("⚪ **No verdict:** too many fights do not end."),
}

_WIDTH, _MARGIN, _MOST_BARS = 660, 20, 12
_WON, _LOST, _UNFINISHED = "#1347a8", "#ff8f66", "#ffffff"


def report(result: Report) -> Reply:
    """Build the reply to `/simular`. It draws a chart, so call it in a thread.

    If the characters' chances do not fit in the message, they are also attached as a text file.
    """
    if not result.run:
        text = _("Time ran out before even one fight was over, so there is no estimate. Try a smaller fight.")
        return Reply(text, private=True)
    risks = sorted(result.risks, key=lambda risk: (risk.already_down, -risk.falls))
    chart, files = Picture(_("simulation.png"), _chart(result), _alt_text(result)), {}
    pages = paginate((f"- {plain(risk.name)}: {_risk(risk, result)}" for risk in risks), RISKS_SIZE)
    shown = pages[:1]
    if len(pages) > 1:
        shown.append(_("Everyone's chance is in the file."))
        files[_("falls.txt")] = "".join(f"{risk.name}: {_risk(risk, result)}\n" for risk in risks).encode()
    lines = [*_findings(result), "", bold(_("Chance to fall")), *shown, "", *_method(result)]
    return Reply("\n".join(lines), files=files, picture=chart, private=True)


def _findings(result: Report) -> list[str]:
    low, high = map(Fraction, result.interval)
    # Rounded up, so that a margin is never shown as zero.
    margin = Fraction(ceil(1000 * max(result.chance - low, high - result.chance)), 10)
    lines = [
        _("**{chance}** chance that the characters win", chance=percent(result.chance)),
        "-# " + _("Margin of ±{margin} points, with 95% confidence", margin=decimal(margin, 1)),
        _(_VERDICTS[result.verdict]),
    ]
    return lines + _duration(result)


def _duration(result: Report) -> list[str]:
    if result.unfinished == result.run:
        return []
    early, usual, late = map(result.last_round, (10, 50, 90))
    if early == late:
        return [_("It usually ends in Round {usual}.", usual=usual)]
    return [
        _("It usually ends in Round {usual} (from {early} to {late}).", usual=usual, early=early, late=late)
    ]


def _risk(risk: Risk, result: Report) -> str:
    falls = _("already down") if risk.already_down else percent(Fraction(risk.falls, result.run))
    if risk.deaths is None:
        return falls
    return falls + " · " + _("death: {chance}", chance=percent(Fraction(risk.deaths, result.run)))


def _method(result: Report) -> list[str]:
    run, unfinished = result.run, result.unfinished
    lines = [ngettext("{count} fight simulated.", "{count} fights simulated.", run, count=number(run))]
    if run < result.asked:
        lines[0] += " " + _("There was no time for all {asked}.", asked=number(result.asked))
    if unfinished:
        lines.append(
            ngettext(
                "{count} would not end within {rounds} Rounds, and is not counted as a win.",
                "{count} would not end within {rounds} Rounds, and are not counted as wins.",
                unfinished,
                count=number(unfinished),
                rounds=MAX_ROUNDS,
            )
        )
    if result.attacks is None:
        enemies = _(
            "Enemies spend every Action and their powers, as in **All Actions**. In **Enemies attack** each "
            "attacks with only 1 Action: simulate that with `times:1`."
        )
    else:
        enemies = ngettext(
            "Each enemy makes {n} attack a turn.",
            "Each enemy makes up to {n} attacks a turn.",
            result.attacks,
        )
    tactics = _(
        "Characters spend every Action attacking the enemy with the fewest HP, and use no power that costs "
        "an Action. Enemies pick targets at random. Traits and automatic powers count; nobody flees, and "
        "the map is ignored."
    )
    return [*lines, enemies, f"-# {tactics}"]


def _outcomes(result: Report) -> list[tuple[str, Fraction, str]]:
    counts = [(_("Wins"), result.wins.total(), _WON), (_("Losses"), result.losses.total(), _LOST)]
    if result.unfinished:
        counts.append((_("Unfinished"), result.unfinished, _UNFINISHED))
    return [(word, Fraction(count, result.run), colour) for word, count, colour in counts]


def _alt_text(result: Report) -> str:
    shares = [f"{word}: {percent(share)}." for word, share, _colour in _outcomes(result)]
    return " ".join([_("A bar chart of how the fights ended."), *shares, *_duration(result)])


def _chart(result: Report) -> bytes:
    outcomes, finished = _outcomes(result), result.unfinished < result.run
    top = _MARGIN + 48 * len(outcomes)
    image = Image.new("RGB", (_WIDTH, top + (270 if finished else 8)), PAPER)
    pen = ImageDraw.Draw(image)
    for row, (word, share, colour) in enumerate(outcomes):
        y, left = _MARGIN + 48 * row, 180
        end = left + round(share * (_WIDTH - left - 125))
        pen.text((left - 12, y + 18), word, INK, font(26), anchor="rm")
        pen.rectangle((left, y, end + 1, y + 36), colour, INK, 2)
        pen.text((end + 12, y + 18), percent(share), INK, font(26), anchor="lm")
    if finished:
        _draw_rounds(pen, result, top + 15, top + 195)
    return png(image)


def _draw_rounds(pen: ImageDraw.ImageDraw, result: Report, top: int, base: int) -> None:
    """Draw a bar chart of the round in which fights ended, with losses stacked on wins.

    If there are too many rounds for `_MOST_BARS`, each bar covers several.
    """
    ended = result.wins + result.losses
    first, span = min(ended), max(ended) - min(ended) + 1
    together = ceil(span / _MOST_BARS)
    bars = ceil(span / together)
    wins, everything = (
        Counter((round_ - first) // together for round_ in rounds.elements())
        for rounds in (result.wins, ended)
    )
    width = min(110, (_WIDTH - 2 * _MARGIN) // bars)
    scale = (base - top) / max(everything.values())
    for bar in range(bars):
        x = (_WIDTH - bars * width) // 2 + bar * width
        for count, colour in ((everything[bar], _LOST), (wins[bar], _WON)):
            if count:
                pen.rectangle((x + 4, base - round(count * scale), x + width - 4, base), colour, INK, 2)
        start = first + bar * together
        label = str(start) if together == 1 else f"{start}–{start + together - 1}"
        if together == 1 or bar % 2 == 0:
            pen.text((x + width // 2, base + 20), label, INK, font(22), anchor="mm")
    pen.line((_MARGIN, base, _WIDTH - _MARGIN, base), INK, 2)
    pen.text((_WIDTH // 2, base + 52), _("Round in which the fight ends"), INK, font(24), anchor="mm")
