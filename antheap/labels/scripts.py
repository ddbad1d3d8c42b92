"""Scripts whose words are not simply parted by spaces: Chinese, Japanese, Thai and Korean.

The segmenters carry large dictionaries, so each is imported when its script first turns up.
"""

import re

from antheap.labels import roles

JOINT = "\x1f"  # parts two words without showing; `str.split` takes it for a space

_HAN, _HIRAGANA, _KATAKANA = "\u3005\u3400-\u9fff", "\u3041-\u309f", "\u30a1-\u30fa\u30fc"
_THAI = "\u0e01-\u0e5b"
# A run of katakana is one loanword, which a dictionary would cut at random.
_UNSPACED = re.compile(f"[{_HAN}{_HIRAGANA}]+|[{_THAI}]+|([{_KATAKANA}]+)")
_CHINESE = re.compile(f"[{_HAN}]+")
_JAPANESE_INFLECTED = re.compile(f".*[{_HIRAGANA}]")

_HANGUL = re.compile("[가-힣]+")
_KOREAN_VERB = re.compile(
    ".+(?:[한된하되였었았있없이니]다|[하되][는고며여어기게지]|으며|[으이하되]면|적인|적으로)|..+[한된할될]"
)
_KOREAN_NOUNS_DESPITE_ENDING = ("주의", "회의", "어린이", "고양이", "도로", "역할", "분할")
# Most particles have one form after a consonant and another after a vowel.
_PARTICLES_AFTER_ANY = ("에서는", "에서의", "에서", "에게", "에는", "부터", "까지", "의", "에")
_PARTICLES_AFTER_CONSONANT = ("으로", "과의", "은", "이", "을", "과")
_PARTICLES_AFTER_VOWEL = ("와의", "는", "가", "를", "와", "로")


def is_unspaced(text: str) -> bool:
    return _UNSPACED.search(text) is not None


def segment(text: str, language: str, enough: int) -> str:
    """`text` with a JOINT at each word boundary that no space shows. Ends after `enough` words."""
    pieces, done, count = [], 0, 0
    for run in _UNSPACED.finditer(text):
        words = [run[1]] if run[1] else _cut(run[0], language)
        pieces += [text[done : run.start()], *words]
        done, count = run.end(), count + len(words)
        if count >= enough:
            break
    else:
        pieces.append(text[done:])
    return " ".join(JOINT.join(chunk.split()) for chunk in JOINT.join(pieces).split(" "))


def restore_thai(text: str) -> str:
    """Puts together again the vowel that compatibility normalisation takes apart."""
    return text.replace("\u0e4d\u0e32", "\u0e33")


def role(word: str, language: str) -> int | None:
    """The role that a word's script implies, if any."""
    if _CHINESE.fullmatch(word):
        found = roles.NOUN if language == "ja" else _chinese_role(word)
        return found & roles.SUFFIX if len(word) == 1 else found
    if _JAPANESE_INFLECTED.fullmatch(word):
        return roles.STOP
    if _KOREAN_VERB.fullmatch(word) and not word.endswith(_KOREAN_NOUNS_DESPITE_ENDING):
        return roles.STOP
    return None


def without_particle(word: str) -> str:
    """A Korean noun without its case particle; any other word as it is."""
    if not _HANGUL.fullmatch(word[-1]) or word.endswith(_KOREAN_NOUNS_DESPITE_ENDING):
        return word
    if _KOREAN_VERB.fullmatch(word):
        return word
    for particle in _PARTICLES_AFTER_ANY + _PARTICLES_AFTER_CONSONANT + _PARTICLES_AFTER_VOWEL:
        noun = word.removesuffix(particle)
        if noun != word and len(noun) > 1 and _takes(noun[-1], particle):
            return noun
    return word


def _takes(syllable: str, particle: str) -> bool:
    if particle in _PARTICLES_AFTER_ANY or not _HANGUL.match(syllable):
        return True
    final = (ord(syllable) - ord("가")) % 28  # 0 is no final consonant, and 8 is ㄹ
    after_vowel = final == 0 or (final == 8 and particle == "로")
    return after_vowel == (particle in _PARTICLES_AFTER_VOWEL)


def _cut(run: str, language: str) -> list[str]:
    if language != "ja" and _CHINESE.fullmatch(run):
        import rjieba

        return rjieba.cut(run)
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, language))


def _chinese_role(word: str) -> int:
    import rjieba

    tag = rjieba.tag(word)[-1][1]
    if tag.startswith("n") or tag in ("vn", "an", "j", "l", "x"):  # nouns, set phrases, new words
        return roles.NOUN
    if tag == "v":  # also the noun of the action: 机器学习
        return roles.GENERIC
    return roles.PREFIX if tag in ("a", "b") else roles.STOP
