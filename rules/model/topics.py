"""Whether what a Test is about matches a Trait's topics, in Portuguese or English."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rules.model import limits
from rules.model.names import key, tidy
from rules.model.plurals import with_singulars

STEMS_COMPARED = 16
"""The most pairs of words that are stemmed for one Trait. Stemming is slow, and a fight may hold hundreds."""

_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        # Portuguese, without accents: articles, prepositions and their contractions, pronouns, conjunctions.
        "o a os as um uma uns umas "
        "ante apos ate com contra de desde durante em entre mediante para perante por sem sob sobre tras "
        "ao aos d do da dos das dum duma duns dumas no na nos nas num numa nuns numas pelo pela pelos pelas "
        "pra pro pras pros dele dela deles delas nele nela neles nelas deste desta destes destas disto desse "
        "dessa desses dessas disso daquele daquela daqueles daquelas daquilo neste nesta nestes nestas nisto "
        "nesse nessa nesses nessas nisso naquele naquela naqueles naquelas naquilo "
        "eu tu ele ela eles elas voce voces vos me te se si lhe lhes lo la los las mim ti comigo contigo "
        "consigo conosco meu minha meus minhas teu tua teus tuas seu sua seus suas nosso nossa nossos nossas "
        "este esta estes estas isto esse essa esses essas isso aquele aquela aqueles aquelas aquilo "
        "que quem qual quais cujo cuja cujos cujas onde algo alguem algum alguma alguns algumas ninguem "
        "nenhum nenhuma nada tudo todo toda todos todas cada outro outra outros outras qualquer quaisquer "
        "e ou mas nem porem contudo todavia pois porque portanto como quando enquanto embora conforme "
        # English, in the same order.
        "an the "
        "about above across after against along among around at before behind below beneath beside between "
        "beyond by despite down during for from in inside into near of off on onto out outside over s "
        "through to toward towards under until up upon versus via vs with within without "
        "i you he she it we they him her us them my your his its our their yours hers ours theirs myself "
        "yourself himself herself itself oneself ourselves yourselves themselves one this that these those "
        "who whom whose which what someone somebody something anyone anybody anything everyone everybody "
        "everything nobody nothing all any some each other others another "
        "and or but nor so yet if because although though while when where whether unless since than",
    )
)


class _Word(NamedTuple):
    text: str
    forms: frozenset[str]
    """The word's key, and the key of each word that it could be the plural of."""
    start: str
    """Two letters that any word with the same stem also starts with."""


@lru_cache(maxsize=1024)
def matches(subject: str, topics: tuple[str, ...]) -> bool:
    """Whether `subject` shares a word with any topic, counting plurals and words with the same stem.

    Articles, prepositions, pronouns and conjunctions do not count.
    """
    asked, known = _words(subject), _words(" ".join(topics))
    forms = {form for word in asked for form in word.forms}
    if any(not forms.isdisjoint(word.forms) for word in known):
        return True
    alike = ((ours, theirs) for theirs in known for ours in asked if ours.start == theirs.start)
    return any(_stems(ours.text) & _stems(theirs.text) for ours, theirs in islice(alike, STEMS_COMPARED))


def _words(text: str) -> list[_Word]:
    words = []
    for word in dict.fromkeys(re.findall(r"[^\W_]+", tidy(text).lower())):
        # No topic is longer than a name, and longer words would make the caches large.
        if len(word) <= limits.NAME and (plain := key(word)) not in _FUNCTION_WORDS:
            words.append(_Word(word, with_singulars(plain), plain[:2].replace("y", "i")))
    return words


@lru_cache(maxsize=1024)
def _stems(word: str) -> frozenset[tuple[str, str]]:
    """The word's stem in each language, without accents."""
    # Imported on first use: it loads every language that it knows, and most fights never need it.
    import snowballstemmer

    # People often leave accents out, and the stemmer knows these endings only with them.
    for plain, accented in (("cao", "ção"), ("coes", "ções"), ("encia", "ência"), ("avel", "ável")):
        word = word.removesuffix(plain) + accented if word.endswith(plain) else word
    languages = ("portuguese", "english")
    return frozenset((name, key(snowballstemmer.stemmer(name).stemWord(word))) for name in languages)
