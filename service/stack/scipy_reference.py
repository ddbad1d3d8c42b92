"""Real text for the demo, without shipping any: the docstrings of the installed SciPy."""

import inspect
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from importlib import import_module

from service.records import Record

SUBPACKAGES = """
    cluster.hierarchy cluster.vq differentiate fft integrate interpolate io linalg ndimage optimize
    signal signal.windows sparse sparse.csgraph sparse.linalg spatial spatial.distance special
    stats stats.qmc
"""
BOILERPLATE_REPEATS = 8  # a paragraph that stands in this many docstrings comes from a template

HEADING = re.compile(r"^ *(\w[\w ]*)\n *-{3,} *$", re.MULTILINE)
NOT_PROSE = re.compile(r"\s|>>>|\.\. |[=+|-]{3}|(\w+ = )?[\w.]+\(.*\)$|.*Array API", re.DOTALL)
SENTENCE_END = re.compile(r"\.(?: [A-Z]|$)")
MARKUP = [
    (r":math:`[^`]*`| ?\[\w+\]_,?| <\S+>", ""),  # formulas, citations and link targets
    (r":\w+:(?=`)|`+~?|(?<=`)_+", ""),
    (r"::$", ":"),
    (r" +", " "),
]


def reference_records() -> list[Record]:
    with warnings.catch_warnings(action="ignore"):  # some names are deprecated
        pages = {name: _prose(doc) for name, doc in _docstrings()}
    repeats = Counter(
        _without_name(paragraph, name)
        for name, (opening, notes) in pages.items()
        for paragraph in opening + notes
    )

    def own(name: str, paragraphs: list[str]) -> list[str]:
        return [p for p in paragraphs if repeats[_without_name(p, name)] < BOILERPLATE_REPEATS]

    return [
        Record(
            id=name,
            title=f"{name}: {SENTENCE_END.split(opening[0])[0]}",
            type="reference",
            subjects=[name.split(".")[1]],
            url=f"https://docs.scipy.org/doc/scipy/reference/generated/{name}.html",
            abstract=" ".join([opening[0], *own(name, opening[1:])]),
            # The engine takes a dotted name for one word, so the last part is given again.
            content="\n\n".join([*own(name, notes), name.rpartition(".")[2]]),
        )
        for name, (opening, notes) in pages.items()
        if opening
    ]


def _docstrings() -> Iterator[tuple[str, str]]:
    seen = set()  # aliases share a docstring
    for subpackage in SUBPACKAGES.split():
        module = import_module(f"scipy.{subpackage}")
        for name in module.__all__:
            thing = getattr(module, name)
            if callable(thing) and (doc := thing.__doc__) and doc not in seen:
                seen.add(doc)
                yield f"{module.__name__}.{name}", doc


def _prose(doc: str) -> tuple[list[str], list[str]]:
    """The paragraphs before the first heading, and those under Notes."""
    opening, *rest = HEADING.split(doc)
    sections = dict(zip(rest[::2], rest[1::2], strict=True))
    return _paragraphs(opening), _paragraphs(sections.get("Notes", ""))


def _paragraphs(section: str) -> list[str]:
    paragraphs = []
    for block in re.split(r"\n\s*\n", inspect.cleandoc(section)):
        if block and not NOT_PROSE.match(block):
            text = " ".join(block.split())
            for pattern, replacement in MARKUP:
                text = re.sub(pattern, replacement, text)
            paragraphs.append(text.strip())
    return paragraphs


def _without_name(paragraph: str, name: str) -> str:
    return re.sub(rf"\b{name.rpartition('.')[2]}\b", "", paragraph)
