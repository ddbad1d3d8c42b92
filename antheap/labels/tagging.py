"""A word's role in labels, from its language's lists and from its script."""

import re
from collections.abc import Callable

from antheap.labels import english, roles, scripts
from antheap.labels.languages import all_stop_words, facts, stop_words


def tagger(code: str) -> Callable[[str, str], int]:
    """A function from a word, as written and in lower case, to its role."""
    language = facts(code)
    stops, shapes = stop_words(code), re.compile(language.shapes)
    foreign = all_stop_words() - set(language.nouns.split())
    listed = dict.fromkeys(language.generic.split(), roles.GENERIC)
    listed |= dict.fromkeys(language.links.split(), roles.LINK)
    listed |= dict.fromkeys(language.prefixes.split(), roles.PREFIX)

    def role_at_home(word: str, plain: str) -> int:
        if plain in listed:
            return listed[plain]
        if code != "en" and (plain in stops or shapes.fullmatch(plain)):
            return roles.STOP
        if not word.isascii() and (implied := scripts.role(word, code)) is not None:
            return roles.STOP if code != "ja" and plain in stop_words("zh") else implied
        if len(plain) == 1 or plain.endswith("'"):  # an initial, a symbol or an elision
            return roles.STOP
        if language.capitalises_nouns and word.islower():
            return roles.MODIFIER
        return english.role(word, plain) if code == "en" else roles.NOUN

    def role(word: str, plain: str) -> int:
        found = role_at_home(word, plain)
        may_be_foreign = found & roles.SPECIFIC and not word.isupper()
        return found | roles.FOREIGN if may_be_foreign and plain in foreign else found

    return role
