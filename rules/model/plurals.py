"""Singulars and plurals in Portuguese and English, and matching names that differ only in number."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, NamedTuple

from rules.model.names import N, key, tidy

_TABLE = """
    s>  ss>ss  ous>ous  's>'s  ’s>’s  ^chaos>chaos  clops>clops  opus>opus  ^costas>costas  ^deus>deus
    ^lápis>lápis  ^vírus>vírus  ^simples>simples  ^ourives>ourives  ^três>três  ês>ê?
    us>u?  aus>au  eus>eu  éus>éu  ^tatus>tatu  ubus>ubu  cubus>cubus  ^perus>peru  ururus>ururu  gurus>guru
    ^zeus>zeus

    ões>ão  oes>ão  oes>o?  ães>ão  aes>ão  ^mães>mãe  ^maes>mãe  heroes>hero  itoes>ito  ^foes>foe
    shoes>shoe  bóis>bói

    ais>al  ^pais>pai  murais>murai  éis>el  eis>el?  eis>il?  veis>vel  pteis>ptil  sseis>ssil  geis>gil
    ^reis>rei  óis>ol  ois>ol?  eróis>erói  erois>erói  ^bois>boi  uis>ul?  azuis>azul  is>i  is>il?
    arris>arril  ntis>ntil?  uzis>uzil  ivis>ivil  ostis>ostil  ^vis>vil

    ns>m?  ans>an  rns>rn  wns>wn  nns>nn  ons>on  çons>çom  marrons>marrom  bombons>bombom  ^bons>bom
    homens>homem  somens>somem  agens>agem  jens>jem  jovens>jovem  uvens>uvem  rgens>rgem  éns>ém
    ^itens>item  avens>aven  kens>ken  rens>ren  dens>den  ordens>ordem  liens>lien  eens>een  zens>zen
    blins>blin  mlins>mlin  adins>adin  ssins>ssin  ffins>ffin  ains>ain  phins>phin  pkins>pkin  wins>win
    pinguins>pinguim  ubins>ubim  afins>afim  umins>umim  stins>stim  upins>upim  inins>inim  achins>achim
    golens>golem  comuns>comum  ^nuns>nun

    res>re  res>r?  ores>or  ares>ar  eres>er  vores>vore  icores>icore  tmares>tmare  ^hares>hare
    pheres>phere  ártires>ártir  zes>z?  azes>az  izes>iz  ízes>iz  ozes>oz  uzes>uz  oozes>ooze  lazes>laze
    ses>se  ses>s?  eses>ês  uses>us?  deuses>deus  sses>ss  clopses>clops  yclopes>yclops

    ches>ch?  tches>tch  eeches>eech  oaches>oach  rches>rch  ^liches>lich  oches>oche  shes>sh
    xes>xe  xes>x?  oxes>ox  nxes>nx  nixes>nix
    ies>y  mbies>mbie  xies>xie  enies>enie  wnies>wnie  lpies>lpie  kies>kie  gpies>gpie  écies>écie
    kyries>kyrie  aeries>aerie
    ves>ve  ves>f?  ves>fe?  lves>lf  warves>warf  hieves>hief  knives>knife  wives>wife  staves>staff
    men>man  eet>oot?  ^feet>foot  teeth>tooth  mice>mouse  geese>goose  ^oxen>ox  children>child
    fungi>fungus  cubi>cubus
"""
"""Rules written `plural ending>singular ending`. A `^` is the start of the word.

Every rule that fits a word gives a singular that it may match. To name one creature, only the longest
ending counts, and only if it has no `?`, which marks a guess.
"""
LINKS = frozenset(
    {"de", "do", "da", "dos", "das", "com", "sem", "em", "no", "na", "para", "pra", "por"}
    | {"of", "with", "in", "at", "from", "for"}
)
"""Prepositions. What follows one describes the name, and has a number of its own: `cães de caça`."""


class _Rule(NamedTuple):
    plural: str
    singular: str
    is_guess: bool


_RULES = sorted(
    (
        _Rule(plural, singular.rstrip("?"), singular.endswith("?"))
        for plural, singular in (rule.split(">") for rule in _TABLE.split())
    ),
    key=lambda rule: (-len(rule.plural), rule.is_guess),
)
_CHANGING_LETTERS = "acefhilmnorstuvy"
"""The letters that any rule removes or adds at the end of a word. A test checks them against the table."""
_WORD_BREAK = re.compile(r"([\s-]+)")


def _by_last_letters(rules: Iterable[_Rule]) -> dict[str, list[_Rule]]:
    groups = defaultdict(list)
    for rule in rules:
        groups[rule.plural[-2:]].append(rule)
    return dict(groups)


_ACCENTED_RULES = _by_last_letters(_RULES)
_PLAIN_RULES = _by_last_letters(_Rule(key(r.plural), key(r.singular), r.is_guess) for r in _RULES)


def _singulars(word: str, rules: dict[str, list[_Rule]]) -> list[tuple[str, bool]]:
    """Each singular of a lower-case word, with whether it is a guess. The longest ending comes first."""
    marked = "^" + word
    return [
        ((marked.removesuffix(rule.plural) + rule.singular).removeprefix("^"), rule.is_guess)
        for rule in (*rules.get(marked[-2:], ()), *rules.get(marked[-1:], ()))
        if marked.endswith(rule.plural)
    ]


@lru_cache(maxsize=4096)
def with_singulars(word: str) -> frozenset[str]:
    """A word, given as its `key`, and each word that it could be the plural of."""
    return frozenset([word, *(form for form, _is_guess in _singulars(word, _PLAIN_RULES) if form)])


def singular(name: str) -> str:
    """Put a name in the singular, up to its first preposition or bracket. A doubtful word stays as typed."""
    pieces = _WORD_BREAK.split(name)
    for index, word in enumerate(pieces):
        if word.lower() in LINKS or word.startswith(("(", "[")):
            break
        form, is_guess = next(iter(_singulars(word.lower(), _ACCENTED_RULES)), ("", True))
        if not is_guess and len(form) > 1:
            kept = _shared_start(word.lower(), form)
            pieces[index] = word[:kept] + (form[kept:].upper() if word.isupper() else form[kept:])
    return "".join(pieces)


def _shared_start(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


def words_of(name: str) -> list[str]:
    return _WORD_BREAK.split(name)[::2]


def stands_for(typed: str, name: str) -> bool:
    """Whether the typed text is this name or its plural, ignoring case and accents."""
    ours, theirs = _spelling(typed), _spelling(name)
    return ours.key == theirs.key or (
        ours.outline == theirs.outline and all(map(frozenset.__contains__, ours.forms, theirs.words))
    )


def named(name: str, things: Iterable[N]) -> N | None:
    """The thing with this whole name, ignoring case and plurals. The closest spelling wins.

    A word without accents matches any accents, unless it is in capitals: `pocao` is `poção`, but `PO` is not
    `pó`. Words with different accents never match: `maçã` is not `maça`.
    """
    return next(iter(all_named(name, things)), None)


def all_named(name: str, things: Iterable[N]) -> list[N]:
    """Every thing that `named` could mean, the closest first: `maca` fits both `maçã` and `maça`."""
    alike = _alike(name, things)
    if exact := [thing for thing in alike if thing.name == name]:
        return exact
    same_accents = [thing for thing in alike if _accents_agree(name, thing.name, may_omit=False)]
    return same_accents or [thing for thing in alike if _accents_agree(name, thing.name, may_omit=True)]


class Index(Generic[N]):
    """Things grouped by how their names look, for looking up many names among many things."""

    def __init__(self, things: Iterable[N]) -> None:
        self._groups: dict[tuple[str, str], list[N]] = defaultdict(list)
        self._by_key: dict[str, list[N]] = defaultdict(list)
        for thing in things:
            spelling = _spelling(thing.name)
            for form in spelling.forms[0]:
                self._groups[spelling.outline, form].append(thing)
            self._by_key[spelling.key].append(thing)

    def alike(self, name: str) -> list[N]:
        """The things with this name, ignoring case, plurals and all accents. Those of its `key` are first."""
        wanted = _spelling(name)
        groups = (self._groups.get((wanted.outline, form), ()) for form in sorted(wanted.forms[0]))
        candidates = {
            id(thing): thing for group in (self._by_key.get(wanted.key, ()), *groups) for thing in group
        }
        return _alike(name, candidates.values())


class _Spelling(NamedTuple):
    """A name without case or accents, prepared for many comparisons."""

    key: str
    words: tuple[str, ...]
    forms: tuple[frozenset[str], ...]
    """Each word with its possible singulars."""
    outline: str
    """The first letter, and each word without the letters that a plural could change at its end."""


@lru_cache(maxsize=4096)
def _spelling(name: str) -> _Spelling:
    whole, words = key(name), tuple(map(key, words_of(name)))
    outline = " ".join([whole[:1], *(word.rstrip(_CHANGING_LETTERS) for word in words)])
    return _Spelling(whole, words, tuple(map(with_singulars, words)), outline)


def _alike(name: str, things: Iterable[N]) -> list[N]:
    wanted, same, plurals = _spelling(name), [], []
    for thing in things:
        other = _spelling(thing.name)
        if other.key == wanted.key:
            same.append(thing)
        elif other.outline == wanted.outline and _differ_in_number(wanted, other):
            plurals.append(thing)
    return same + plurals


def _differ_in_number(ours: _Spelling, theirs: _Spelling) -> bool:
    # The first test follows from the second, but rejects look-alike names three times as fast.
    return not any(map(frozenset.isdisjoint, ours.forms, theirs.forms)) and all(
        a in with_singulars(b) or b in with_singulars(a)
        for a, b in zip(ours.words, theirs.words, strict=True)
    )


def _accents_agree(typed: str, name: str, *, may_omit: bool) -> bool:
    """Whether two names, alike but for accents, have the same ones. With `may_omit`, a word may have none."""
    ours, theirs = words_of(tidy(typed)), words_of(tidy(name))
    if list(map(len, ours)) != list(map(len, theirs)) and key(typed) == key(name):
        ours, theirs = ["".join(ours)], ["".join(theirs)]
    # A stored name of two letters is an abbreviation even in lower case, so `pó` never adds to `po`.
    is_abbreviation = len(name.removesuffix("s")) <= 2
    return all(
        _same_accents(a.lower(), b.lower())
        or (may_omit and (_omits_accents(a) or (_omits_accents(b) and not is_abbreviation)))
        for a, b in zip(ours, theirs, strict=False)
    )


def _same_accents(first: str, second: str) -> bool:
    pairs = [(first, second)]
    pairs += [(form, second) for form, _is_guess in _singulars(first, _ACCENTED_RULES)]
    pairs += [(first, form) for form, _is_guess in _singulars(second, _ACCENTED_RULES)]
    return any(_with_accents(a) == _with_accents(b) for a, b in pairs)


def _omits_accents(word: str) -> bool:
    return _with_accents(word) == key(word) and not word.removesuffix("s").isupper()


def _with_accents(word: str) -> str:
    """A word's `key`, but with its accents kept."""
    letters = unicodedata.normalize("NFD", word)
    return "".join(c if "\u0300" <= c <= "\u036f" else key(c) for c in letters)
