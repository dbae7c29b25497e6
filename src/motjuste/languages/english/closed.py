"""The closed classes of English."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BE = _words("be am is are was were been being 'm 're isn't aren't wasn't weren't ain't")
HAVE = _words("have has had having 've hasn't haven't hadn't")
DO = _words("do does did don't doesn't didn't")
MODALS = _words(
    "can could ought may might must shall should will would cannot 'll can't couldn't mightn't "
    "mustn't shan't shouldn't won't wouldn't"
)
LINKING = _words(
    "be become seem appear look feel sound smell taste get grow turn remain stay prove keep"
)
SUBJECTS = _words("i he she we they")
OBJECTS = _words("me you him her it us them")
POSSESSIVES = _words("my your his her its our their whose")
DETERMINERS = POSSESSIVES | _words(
    "a an the this that these those each every either neither another some any no"
)
PRONOUNS = (SUBJECTS | OBJECTS) | _words(
    "who whom which what whoever whatever whichever mine yours hers ours theirs myself yourself "
    "himself herself itself ourselves yourselves themselves oneself"
)
PARTICLES = _words("up down out off away back over around aside apart together forth along in on")
PREPOSITIONS = _words(
    "about above across after against along amid among around as at before behind below beneath "
    "beside between beyond by despite during except for from in into like near of off on onto "
    "over per since than through throughout to toward towards under until unto upon via with "
    "within without"
)
HEDGES = frozenset({"kind of", "sort of"})
CONJUNCTIONS = _words(
    "and or but nor if because although though while whilst whereas unless whether when where "
    "whenever wherever how why"
)
NEGATIONS = _words("not no never n't neither nor none nothing nobody nowhere without")
NEAR_NEGATIONS = _words("hardly scarcely barely seldom rarely few little less least")
# Adverbs that come between an auxiliary and its verb, beside those in -ly.
LIGHT_ADVERBS = _words(
    "not n't never ever always often just also already still yet even once long since now then "
    "all both soon well almost sometimes seldom thus therefore rather first again"
)
FUNCTION_WORDS = (
    BE | HAVE | DO | MODALS | DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | NEGATIONS
)
# Function words that are content words just as often.
ALSO_CONTENT = (HAVE | _words("do does did")) | _words(
    "like near mine will being might can about above across after along around before behind "
    "below beneath beyond off over through under within since though never nothing nobody"
)
