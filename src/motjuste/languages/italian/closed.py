"""The closed classes of Italian."""

from motjuste.languages.italian.determiners import DETERMINERS
from motjuste.storage.lists import read_lists

_LISTS = read_lists(__file__, "closed")

AVERE = _LISTS["avere"]
ESSERE = _LISTS["essere"]
BEEN = _LISTS["been"]
COPULAS = _LISTS["copulas"]
LINKING = ESSERE | _LISTS["other_linking"]
REFLEXIVE = _LISTS["reflexive"]
PREPOSITIONS = _LISTS["prepositions"]
# Adverbs that stand between an auxiliary or a noun and the word that goes with it.
LIGHT_ADVERBS = _LISTS["light_adverbs"]
NUMBERS = _LISTS["numbers"]
INVARIANT_DETERMINERS = _LISTS["invariant_determiners"]
NEGATIONS = _LISTS["negations"]
# Pronouns that can point back to a noun, by its gender and number.
PRONOUNS = {
    "ms": _LISTS["pronouns_ms"],
    "mp": _LISTS["pronouns_mp"],
    "fs": _LISTS["pronouns_fs"],
    "fp": _LISTS["pronouns_fp"],
}
CLITICS = _LISTS["clitics"]
DEMONSTRATIVES = _LISTS["demonstratives"]
INTENSIFIERS = _LISTS["intensifiers"]
IDLE_INTENSIFIERS = _LISTS["idle_intensifiers"]
ENCLITICS = _LISTS["enclitics"]
NOUNS_AFTER_A_DETERMINER = _LISTS["nouns_after_a_determiner"]
ALSO_CONTENT = NOUNS_AFTER_A_DETERMINER | _LISTS["other_also_content"]
FUNCTION_WORDS = (
    DETERMINERS
    | ESSERE
    | REFLEXIVE
    | PREPOSITIONS
    | NUMBERS
    | INVARIANT_DETERMINERS
    | NEGATIONS
    | _LISTS["other_function_words"]
) - ALSO_CONTENT
