"""The closed classes of English."""

from motjuste.storage.lists import read_lists, read_rows

_LISTS = read_lists(__file__, "closed")

BE = _LISTS["be"]
HAVE = _LISTS["have"]
DO = _LISTS["do"]
MODALS = _LISTS["modals"]
LINKING = _LISTS["linking"]
SUBJECTS = _LISTS["subjects"]
OBJECTS = _LISTS["objects"]
POSSESSIVES = _LISTS["possessives"]
DETERMINERS = POSSESSIVES | _LISTS["other_determiners"]
PRONOUNS = (SUBJECTS | OBJECTS) | _LISTS["other_pronouns"]
PARTICLES = _LISTS["particles"]
PREPOSITIONS = _LISTS["prepositions"]
QUESTIONS = _LISTS["questions"]
COUNTING = _LISTS["counting"]
PLURAL_ONLY = _LISTS["plural_only"]
_PERSONS = read_rows(__file__, "closed")["persons"]
POSSESSIVE_OF = {row[0]: row[1] for row in _PERSONS}
REFLEXIVE_OF = {row[0]: row[2] for row in _PERSONS}
PRESENT_OF_BE = {row[0]: row[3] for row in _PERSONS}
PAST_OF_BE = {row[0]: row[4] for row in _PERSONS}
CONJUNCTIONS = _LISTS["conjunctions"]
NEGATIONS = _LISTS["negations"]
NEAR_NEGATIONS = _LISTS["near_negations"]
# Adverbs that come between an auxiliary and its verb, beside those in -ly.
LIGHT_ADVERBS = _LISTS["light_adverbs"]
HERE_AND_NOW, BYGONE = _LISTS["here_and_now"], _LISTS["bygone"]
PARTITIVES = _LISTS["partitives"]
INTENSIFIERS = _LISTS["intensifiers"]
IDLE_INTENSIFIERS = _LISTS["idle_intensifiers"]
FUNCTION_WORDS = (
    BE | HAVE | DO | MODALS | DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | NEGATIONS
)
# Function words that are content words just as often.
ALSO_CONTENT = (HAVE | _LISTS["also_content_mp"]) | _LISTS["also_content_ms"]
