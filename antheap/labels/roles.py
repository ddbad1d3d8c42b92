"""What a word may do in a label. A role is a set of bits, so that arrays of roles can be masked."""

INSIDE = 1
OPENS = 2
CLOSES = 4
SPECIFIC = 8  # says something of a subject
ACTIVITY = 16  # "routing", "verification": how fields of study tend to be named
BEFORE_VERB = 32  # "we", "can"
FOREIGN = 64  # a function word of some other language
IN_TITLE = 128

STOP = 0  # function words, verbs, scholarly filler, punctuation
LINK = INSIDE  # "of"
PREFIX = INSIDE | OPENS  # "large"
SUFFIX = INSIDE | CLOSES  # "problem"
GENERIC = INSIDE | OPENS | CLOSES  # "system"
MODIFIER = PREFIX | SPECIFIC  # "neural"
NOUN = GENERIC | SPECIFIC
