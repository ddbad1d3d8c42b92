"""Parts of speech for scholarly English, from word lists and endings.

A tagger would cost more than the whole request. Words that are nouns as often as verbs ("search",
"control") count as nouns: how the result list uses them settles the matter (see candidates.py).
"""

from antheap.labels import roles


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _with_plurals(text: str) -> frozenset[str]:
    return frozenset(form for noun in text.split() for form in (noun, _with_s(noun)))


def _conjugated(text: str) -> frozenset[str]:
    """Every regular form of each verb, and some harmless misspellings."""
    forms: set[str] = set()
    for verb in text.split():
        root = verb.removesuffix("e")
        forms |= {verb, _with_s(verb), verb[:-1] + "ied" if verb.endswith("y") else verb}
        forms |= {r + ending for r in (root, root + root[-1]) for ending in ("ed", "ing")}
    return frozenset(forms)


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "sh", "ch")) else "s")


_FUNCTION_WORDS = _words("""
    a about above according across after afterwards again against ago al albeit all almost alone
    along already also although always am amid among amongst an and another any anybody anyone
    anything anyway anywhere apart are around as aside at away back be because been before behind
    being below beneath beside besides between beyond both but by can cannot cf could despite did do
    does doing done down due during each eg eight either else elsewhere enough et etc even ever
    every everybody everyone everything everywhere except far few fewer five for forth four from
    further furthermore had has have having he hello hence her here hereby herein hers herself hi
    him himself his how however i ie if in indeed inside instead into is it its itself just less
    like many may maybe me meanwhile might more moreover most mr mrs ms much must my myself near
    neither never nevertheless next nine no nobody none nonetheless nor not nothing now nowadays off
    often oh ok on once one ones onto or other others otherwise ought our ours ourselves out outside
    over overall own per perhaps please plus quite rather re regardless same seven several shall she
    should since six so some somebody somehow someone something sometimes somewhat somewhere soon
    still such ten than thank thanks that the their theirs them themselves then there thereby
    therefore therein thereof these they this those though three through throughout thus till to
    together too toward towards twice two under unless unlike until up upon us versus very via vs
    was we well were what whatever when whenever where whereas whereby wherein whether which while
    whilst who whom whose why will with within without would yes yet you your yours yourself
""")

_VERBS = _conjugated("""
    accept accompany accomplish achieve acquire add admit adopt affect agree aim allow analyse
    analyze announce appear apply argue arise arrive ask assess associate assume attain attempt
    attend attract avoid become begin behave believe belong bring calculate call carry characterise
    characterize choose clarify combine come compare comprise concern conclude conduct confirm
    conserve consider consist constitute construct contain continue contribute correspond create
    deal decide decrease define deliver demonstrate denote depend depict derive describe determine
    develop devise differ discover discuss eliminate emerge emphasize employ enable encounter
    enhance enjoy ensure establish evaluate examine exceed exhibit exist expect explain exploit
    explore express extend facilitate fail feel find focus follow formalize formulate gain gather
    generalize generate get give go guarantee happen help highlight hold hope identify ignore
    illustrate implement imply impose improve include incorporate increase indicate inspire intend
    introduce investigate involve join keep know lack leave let leverage lie look lose maintain make
    meet mention motivate need observe obtain occur offer outline outperform overcome perform permit
    pose possess prefer prepare present prevent proceed produce promise propose prove provide
    publish put quantify raise reach realize receive reduce refer reflect regard relate rely remain
    remember remove replace represent require resolve result reveal revisit satisfy say see seek
    seem send serve show solve specify spend start submit suffer suggest suit summarize suppose
    tackle take talk tell tend think try turn undergo underlie understand use utilise utilize
    validate vary want win wish wonder write
""") | _words("""
    accepts adapt adapts arose based became began begun brought built came chose chosen classify
    compute computes designed detect detects drawn enforce equipped execute executes felt found gave
    given goes gone got grow grown grows heard held infer kept knew known learn learned learns led
    lost made maximize maximizes meant met minimize minimizes named operate operates optimize
    optimizes paid predict predicts preserve preserves proven ran recognize reported return returned
    returns said saw seen sent shown simulate sought spent studied studying supported supporting
    supports taken tested thought told took understood verify went won written wrote
""")

# Words about the writing or the research, not about its subject.
_FILLER = _with_plurals("""
    abstract addition advance advantage amount approach article aspect benefit challenge chapter
    characteristic comparison conclusion consequence consideration contrast contribution couple day
    decade detail difficulty discussion doi drawback effectiveness effort example experiment fact
    finding goal homepage idea importance improvement insight instance introduction investigation
    isbn issn issue kind lack limitation lot manner methodology month note notion overview paper
    part percent possibility presence purpose reason respect section situation study success summary
    variety way week year
""") | _words("""
    able additional appropriate available bad best better capable certain clear considerable
    different difficult earlier easy effective efficient entire eq excellent extensive faster
    fastest fig first following former friday full good great http https huge ibid important
    impossible interesting larger largest last later latest latter little main major monday
    necessary new novel numerous optional original particular popular possible powerful pp
    preliminary previous ready recent relevant respective saturday significant similar smaller
    so-called specific state-of-the-art straightforward substantial successful sufficient suitable
    sunday superior sure third thursday tiny today tomorrow true tuesday typical useful usual
    various vol wednesday welcome well-known whole wide worse www yesterday
""")

# Nouns that need a word before them: "Eigenvalue problems".
_SUFFIXES = _with_plurals("""
    ability account algorithm application area basis behavior behaviour class component concept
    condition effect element environment extension factor form framework level mechanism method
    number problem procedure property scheme solution step strategy task technique term thing tool
    version
""")

# Nouns that name a subject only in company: "Type systems", "Model checking".
_GENERIC = _with_plurals("""
    access accuracy action activity address analysis array attention author average base bound case
    change choice collection complexity computation context cost country current data dataset
    default definition description design development difference dimension dissertation distance
    domain efficiency end evaluation event evidence experience feature field figure file function
    future group home impact implementation information input interest item key keyword knowledge
    length lesson limit line list man maximum measure member minimum model name news object
    operation option order output page parameter people performance period person perspective place
    point position practice preprint process product program project quality question range rate
    reference relation relationship report requirement research resource review role rule run sample
    scale scenario sense series set setting side site size source space standard state structure
    subject support survey system table technology test theory time top topic type unit user value
    variable view work world yield
""") | _words("""
    analyses april august february hearing january july june march men september theses thesis
""")

_PREFIXES = _words("""
    accurate actual ad arbitrary average basic big common complete complex conventional correct
    direct early empirical equal equivalent exact experimental false fast final free fundamental
    general hard high higher incomplete individual initial large late least left long low lower
    multiple natural non old open optimal potential practical proper real right robust second short
    simple single small special strong theoretical total traditional unique unknown upper weak
""")

_ADJECTIVES = _words("""
    abelian adjacent american angular approximate autonomous bayesian binary boolean british
    cartesian cellular cheap chinese circular clean coherent compact composite concurrent consistent
    constant convex deep degenerate dense dependent discrete distinct euclidean european
    evolutionary explicit fair finite foreign french fuzzy gaussian german hermitian hidden human
    hybrid implicit independent infinite intelligent invariant inverse japanese latent linear
    malicious markovian mobile modern modular molecular multivariate nearest nonlinear nuclear
    offline online ordinary parallel perfect persistent planar polynomial poor primary private
    quantum random rectangular recurrent redundant regular remote resilient rich riemannian safe
    secure shortest smart smooth soft solar sparse stationary stellar tolerant transient triangular
    turbulent uniform univariate wireless young
""")
_ADJECTIVE_ENDINGS = (
    *("al", "ic", "ive", "ous", "able", "ible", "ful", "ular", "ary", "less", "ed", "wise"),
    *("-based", "-aware", "-driven", "-free", "-like", "-specific", "-dependent", "-tolerant"),
    *("-time", "-scale", "-order", "-level", "-world", "-case", "-term", "-rank", "-art", "-d"),
)
_NOUNS_DESPITE_ENDING = _words("""
    adversary animal anniversary anomaly antarctic appraisal approval archive arctic arithmetic
    arrival assembly atlantic bed beneficiary bible boundary breed butterfly cable calgary canal
    capital carnival clinic coal commentary crystal derivative diary dictionary documentary drive
    epidemic estuary executive fabric family feed festival fly heuristic hospital hungary initiative
    integral interval italy journal kelly library logic magic manual mary material medal metal
    metric military mineral monopoly music nepal objective oligopoly ovary pacific pandemic plastic
    polynomial portal portugal proposal rally removal renewal reply republic retrieval reversal
    rhetoric salary seabed secretary seed senegal sicily signal speed statistic supply survival
    terminal testbed traffic traversal trial tutorial vegetable vocabulary watershed
""")

# Forms of those verbs that end or open well-known terms: "Decision making", "Generalized models".
_VERBS_ENDING_TERMS = _words("""
    call calls join joins making proving publishing solving thinking understanding writing
""")
_VERBS_OPENING_TERMS = _words("extended generalized generating reduced")

_CONTRACTIONS = ("n't", "'ll", "'re", "'ve", "'d", "'m")
_BEFORE_VERBS = _words("can cannot could it may might must not should they to we which will would")

# These open names, though they are filler in lower case: "New York", "First World War".
_NAME_OPENERS = _words("First Great New Third")
_ACRONYMS = _words("IT US WHO")  # not the function words that they look like

STOP_WORDS = _FUNCTION_WORDS | _FILLER | (_VERBS - _VERBS_ENDING_TERMS - _VERBS_OPENING_TERMS)

_LISTED = {  # a word in two lists takes the later one's role
    **dict.fromkeys(_NOUNS_DESPITE_ENDING, roles.NOUN),
    **dict.fromkeys(_PREFIXES, roles.PREFIX),
    **dict.fromkeys(_GENERIC, roles.GENERIC),
    **dict.fromkeys(_SUFFIXES, roles.SUFFIX),
    **dict.fromkeys(_VERBS_OPENING_TERMS, roles.PREFIX),
    **dict.fromkeys(_VERBS_ENDING_TERMS, roles.SUFFIX),
}


def role(written: str, word: str) -> int:
    """The role of a word, given as it is `written` and in lower case."""
    if written in _ACRONYMS or (written.isupper() and len(word) < 5 and word not in STOP_WORDS):
        return roles.NOUN
    if written in _NAME_OPENERS:
        return roles.PREFIX
    if word in _BEFORE_VERBS:
        return roles.BEFORE_VERB
    if word in STOP_WORDS or ("'" in word and word.endswith(_CONTRACTIONS)):
        return roles.STOP
    if word.endswith("'s"):
        return role(written[:-2], word[:-2]) & ~roles.CLOSES
    if word in _LISTED:
        return _LISTED[word]
    if word.endswith("ly") or (len(word) == 2 and written.islower()):  # adverbs and variables
        return roles.STOP
    if word.endswith(("ing", "tion", "sion")):
        return roles.NOUN | roles.ACTIVITY
    last = word.rpartition("-")[2]
    is_adjective = last in _ADJECTIVES or word.endswith(_ADJECTIVE_ENDINGS)
    return roles.MODIFIER if is_adjective and last not in _NOUNS_DESPITE_ENDING else roles.NOUN
