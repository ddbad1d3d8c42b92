"""Paper 1's advanced search: Lucene syntax, translated here to reach declared fields only.

The engine's own `query_string` would let a caller name any field in the index.
"""

import re
from dataclasses import dataclass, replace
from threading import Lock

from luqum import tree
from luqum.exceptions import ParseError
from luqum.parser import lexer, parse

from service.catalogue.collection import Collection, Fields
from service.engine.client import Json
from service.engine.queries import EVERYTHING, in_each, match, meets
from service.problems import Invalid

MAX_DEPTH = 24
MAX_TERMS = 100
MAX_PATTERNS = 10  # wildcards, fuzzy words and regular expressions, which scan the term index
SYNONYMS = {"authors": "author", "subjects": "subject", "text": "content", "abstract": "content"}
OPERATORS = {"&&": " AND ", "||": " OR ", "!": "-"}  # spellings that the parser lacks

_SYMBOL = re.compile(r'\\.|"(?:\\.|[^"\\])*"|&&|\|\||(?<![^\s(])!(?=\S)')
_WILDCARD = re.compile(r"(?<!\\)[*?]")
_parsing = Lock()  # the parser keeps its state in a module


@dataclass(frozen=True)
class Scope:
    collection: Collection
    any_word: bool
    field: str = "content"
    required: bool = False  # a required stop word is ignored, as in Lucene, and fails nothing

    @property
    def is_text(self) -> bool:
        return bool(self.collection.searched.get(self.field))

    @property
    def fields(self) -> Fields:
        searched = self.collection.searched
        if self.field == "content":  # a catalogue of titles alone has no other content
            return searched["content"] or searched["title"]
        return searched.get(self.field) or self.collection.filters.get(self.field, [])


def advanced_query(collection: Collection, text: str, any_word: bool = False) -> Json:
    """`any_word` puts OR, and not AND, between terms that have no operator."""
    try:
        with _parsing:
            root = parse(
                _SYMBOL.sub(lambda m: OPERATORS.get(m[0], m[0]), text), lexer=lexer.clone()
            )
    except (ParseError, ValueError, ArithmeticError) as error:
        raise Invalid(
            "invalid_query", f"query: {error} Mend it, or search in keywords mode."
        ) from None
    _check_complexity(root)
    return _translate(root, Scope(collection, any_word))


def _check_complexity(root: tree.Item) -> None:
    nodes, level = [], [root]
    for _ in range(MAX_DEPTH):
        nodes += level
        level = [child for node in level for child in node.children]
    terms = sum(isinstance(node, tree.Term) for node in nodes)
    if level or terms > MAX_TERMS or sum(map(_is_pattern, nodes)) > MAX_PATTERNS:
        raise Invalid(
            "query_too_complex",
            f"query: at most {MAX_TERMS} terms, {MAX_PATTERNS} wildcard, fuzzy or regular "
            f"terms, and {MAX_DEPTH} levels of brackets and operators.",
        )


def _is_pattern(node: tree.Item) -> bool:
    if isinstance(node, tree.Word):
        return bool(_WILDCARD.search(node.value))
    return isinstance(node, tree.Fuzzy | tree.Regex)


def _translate(node: tree.Item, scope: Scope) -> Json:
    match node:
        case tree.BaseGroup():
            return _translate(node.expr, scope)
        case tree.SearchField():
            return _translate(node.expr, _enter(node, scope))
        case tree.BaseOperation():
            either = isinstance(node, tree.OrOperation)
            either |= scope.any_word and isinstance(node, tree.UnknownOperation)
            return _combine(node.children, scope, either)
        case tree.UnaryOperator():
            return _combine([node], scope, either=False)
        case tree.Boost():
            return {"bool": {"must": _translate(node.expr, scope), "boost": float(node.force)}}
        case tree.Range() | tree.OpenRange():
            return meets(scope.fields, scope.field, _bounds(node, scope))
        case _ if _is_pattern(node):
            return _pattern(node, scope)
    return _words(node, scope)


def _enter(node: tree.SearchField, scope: Scope) -> Scope:
    known = {**scope.collection.searched, **scope.collection.filters}
    field = node.name if node.name in known else SYNONYMS.get(node.name.lower(), node.name.lower())
    if field not in known:
        raise _fault(node, f"{node.name!r} is not a field; use {', '.join(known)}")
    return replace(scope, field=field)


def _combine(operands: list[tree.Item], scope: Scope, either: bool) -> Json:
    clauses: dict[str, list[Json]] = {}
    required = []
    for operand in operands:
        if isinstance(operand, tree.UnaryOperator):
            role, operand = ("must" if isinstance(operand, tree.Plus) else "must_not"), operand.a
        else:
            role = "should" if either else "must"
        required += [operand] * (role == "must")
        inner = replace(scope, required=role == "must")
        clauses.setdefault(role, []).append(_translate(operand, inner))
    if (
        required and scope.is_text and all(map(_is_plain, required))
    ):  # stop words alone find nothing
        words = " ".join(term.unescaped_value for term in required)
        clauses["filter"] = [match(scope.fields, words, operator="or")]
    return {"bool": clauses}


def _is_plain(node: tree.Item) -> bool:
    return isinstance(node, tree.Term) and not _is_pattern(node)


def _words(node: tree.Item, scope: Scope) -> Json:
    term = node.term if isinstance(node, tree.Proximity) else node
    quoted = isinstance(term, tree.Phrase)
    text = term.unescaped_value[1:-1] if quoted else term.unescaped_value
    if not scope.is_text:
        return meets(scope.fields, scope.field, text)
    how: Json = {"zero_terms_query": "all" if scope.required else "none"}
    if quoted:
        how |= {"type": "phrase", "slop": min(getattr(node, "degree", 0), 1000)}
    return match(scope.fields, text, **how)


def _pattern(node: tree.Item, scope: Scope) -> Json:
    if scope.field == "year":
        raise _fault(node, "year takes a number, or a range such as [2010 TO 2019]")
    if isinstance(node, tree.Fuzzy):
        edits = int(node.degree) if 1 <= node.degree <= 2 else "AUTO"
        return match(scope.fields, node.term.unescaped_value, type="best_fields", fuzziness=edits)
    if node.value == "*":
        has_value = in_each(scope.fields, lambda field: {"exists": {"field": field.name}})
        return EVERYTHING if scope.field == "content" else has_value
    if _WILDCARD.match(node.value):
        raise _fault(node, "a word cannot start with * or ?")
    regular = isinstance(node, tree.Regex)
    kind, value = ("regexp", node.value[1:-1]) if regular else ("wildcard", node.value)
    pattern = {"value": value.lower() if scope.is_text else value, "case_insensitive": True}
    return in_each(scope.fields, lambda field: {kind: {field.name: pattern}})


def _bounds(node: tree.Item, scope: Scope) -> dict[str, int]:
    if isinstance(node, tree.Range):
        ends = [("gt", node.low, node.include_low), ("lt", node.high, node.include_high)]
    else:
        ends = [("gt" if isinstance(node, tree.From) else "lt", node.a, node.include)]
    given = {side + "e" * closed: str(end).strip() for side, end, closed in ends}
    if scope.field != "year" or not all(re.fullmatch(r"\*|\d{1,4}", v) for v in given.values()):
        raise _fault(node, "a range takes years, as in year:[2010 TO 2019]")
    return {side: int(value) for side, value in given.items() if value != "*"}


def _fault(node: tree.Item, reason: str) -> Invalid:
    return Invalid("invalid_query", f"query, at position {node.pos}: {reason}.")
