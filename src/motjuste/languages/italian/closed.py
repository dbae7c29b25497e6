"""The closed classes of Italian."""

from motjuste.languages.italian.determiners import DETERMINERS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


AVERE = _words(
    "ho hai ha abbiamo avete hanno avevo avevi aveva avevamo avevate avevano ebbe ebbero avrò "
    "avrai avrà avremo avrete avranno avrei avresti avrebbe avremmo avreste avrebbero abbia "
    "abbiate abbiano avessi avesse avessimo avessero avere aver avendo averlo averla averli averle"
)
ESSERE = _words(
    "sono sei è e' siamo siete ero eri era eravamo eravate erano fui fu furono sarò sarai sarà "
    "saremo sarete saranno sarei saresti sarebbe saremmo sareste sarebbero sia siate siano fossi "
    "fosse fossimo fossero essere esser essendo"
)
BEEN = _words("stato stata stati state")
LINKING = ESSERE | _words(
    "sembra sembrano sembrava sembravano sembrò pare pareva resta restano restava restò rimane "
    "rimangono rimaneva rimase diventa diventano diventò divenne viene vengono veniva venivano "
    "venne vennero verrà verranno appare appariva risulta risultano"
)
REFLEXIVE = _words("si s' mi m' ti t' ci vi")
PREPOSITIONS = _words(
    "di d' a ad da in con su per tra fra senza senz' verso contro presso durante tramite mediante"
)
# Adverbs that stand between an auxiliary or a noun and the word that goes with it.
LIGHT_ADVERBS = _words(
    "non più meno molto troppo poco così tanto assai ben già mai sempre ancora anche poi appena "
    "quasi piuttosto abbastanza davvero ormai proprio pure però inoltre spesso subito"
)
NUMBERS = _words(
    "due tre quattro cinque sette otto nove dieci undici dodici tredici quattordici quindici "
    "sedici diciassette diciotto diciannove venti trenta quaranta cinquanta sessanta settanta "
    "ottanta novanta cento mille duecento trecento duemila"
)
INVARIANT_DETERMINERS = _words("ogni qualche qualsiasi qualunque loro cui tale tali")
NEGATIONS = _words(
    "non no né mai nulla niente nessuno nessun nessuna neanche nemmeno neppure senza mica affatto"
)
# Pronouns that can point back to a noun, by its gender and number.
PRONOUNS = {
    "ms": _words("lo esso quello"),
    "mp": _words("li essi quelli"),
    "fs": _words("la essa quella"),
    "fp": _words("le esse quelle"),
}
ENCLITICS = _words(
    "lo la li le ne mi ti si ci vi gli glielo gliela glieli gliele gliene "
    + " ".join(
        a + b for a in ("me", "te", "se", "ce", "ve") for b in ("lo", "la", "li", "le", "ne")
    )
)
NOUNS_AFTER_A_DETERMINER = _words("era verso venti")
ALSO_CONTENT = NOUNS_AFTER_A_DETERMINER | _words(
    "molto molta molti molte poco poca pochi poche tanto tanta tanti tante troppo parecchio "
    "parecchia parecchi parecchie mezzo mezzi proprio stesso mai affatto"
)
FUNCTION_WORDS = (
    DETERMINERS
    | ESSERE
    | REFLEXIVE
    | PREPOSITIONS
    | NUMBERS
    | INVARIANT_DETERMINERS
    | NEGATIONS
    | _words(
        "io tu lui lei noi voi egli ella esso essa essi esse me te sé se ce ve ne li che chi ciò "
        "quale quali e ed o od ma come dove quando perché poiché mentre oppure ossia cioè anche "
        "più meno sì qualcosa qualcuno qualcuna ognuno ognuna chiunque coloro colui colei costui "
        "nonché benché sebbene affinché finché qualora c' n' v' de ecco po'"
    )
) - ALSO_CONTENT
