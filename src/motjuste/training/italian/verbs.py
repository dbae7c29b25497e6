"""Conjugation. Rules propose each form, the word lists supply irregular stems, and a form that
no list has is left out."""

import re
from collections.abc import Iterable

from motjuste.languages.italian import cells
from motjuste.languages.italian.cells import Cell
from motjuste.training.italian.sources import frequency, listed_forms

# The present of each family, then its subjunctive's stem where the first person does not give it.
_FAMILIES = {
    "essere": "sono sei è siamo siete sono si",
    "avere": "ho hai ha abbiamo avete hanno abbi",
    "andare": "vado vai va andiamo andate vanno",
    "dare": "do dai dà diamo date danno di",
    "stare": "sto stai sta stiamo state stanno sti",
    "fare": "faccio fai fa facciamo fate fanno",
    "sapere": "so sai sa sappiamo sapete sanno sappi",
    "potere": "posso puoi può possiamo potete possono",
    "volere": "voglio vuoi vuole vogliamo volete vogliono",
    "dovere": "devo devi deve dobbiamo dovete devono debb",
    "dire": "dico dici dice diciamo dite dicono",
    "tenere": "tengo tieni tiene teniamo tenete tengono",
    "venire": "vengo vieni viene veniamo venite vengono",
    "manere": "mango mani mane maniamo manete mangono",
    "porre": "pongo poni pone poniamo ponete pongono",
    "trarre": "traggo trai trae traiamo traete traggono",
    "gliere": "lgo gli glie gliamo gliete lgono",
    "valere": "valgo vali vale valiamo valete valgono",
    "salire": "salgo sali sale saliamo salite salgono",
    "uscire": "esco esci esce usciamo uscite escono",
    "udire": "odo odi ode udiamo udite odono",
    "morire": "muoio muori muore moriamo morite muoiono",
    "parire": "paio pari pare pariamo parite paiono",
    "parere": "paio pari pare paiamo parete paiono",
    "sedere": "siedo siedi siede sediamo sedete siedono",
    "acere": "accio aci ace acciamo acete acciono",
    "spegnere": "spengo spegni spegne spegniamo spegnete spengono",
    "uocere": "uocio uoci uoce uociamo uocete uociono",
    "dolere": "dolgo duoli duole doliamo dolete dolgono",
    "empire": "empio empi empie empiamo empite empiono",
    "cucire": "cucio cuci cuce cuciamo cucite cuciono",
}
# Infinitives that have lost a syllable, which the other forms keep.
_CONTRACTED = {"fare": "fac", "dire": "dic", "porre": "pon", "durre": "duc", "trarre": "tra"}
_CONTRACTED |= {"bere": "bev"}
_STRONG = {"pon": "post", "volg": "volt", "nett": "ness", "succed": "success", "preved": "previst"}
_PRESENT = {"a": "o i a iamo ate ano", "e": "o i e iamo ete ono", "i": "o i e iamo ite ono"}
_INCHOATIVE = "isco isci isce iamo ite iscono"
_PAST = {
    "a": "ai asti ò ammo aste arono",
    "e": "ei esti é emmo este erono",
    "i": "ii isti ì immo iste irono",
}


_IRREGULAR_PAST = {
    "dare": "diedi desti diede demmo deste diedero",
    "stare": "stetti stesti stette stemmo steste stettero",
}


def conjugate(lemma: str, filed: set[str], attested: bool = True) -> dict[Cell, str]:
    """A verb's forms, given those that the word lists have under its lemma.

    If they need not be `attested`, which is safe for verbs in "-are", none is left out.
    """
    stem, vowel = _stem(lemma, filed)
    present, subjunctive = _present(lemma, stem, vowel, filed)
    future = _commonest(form[:-4] for form in filed if form.endswith("ranno")) or _future(lemma)
    theme = _joined(stem, vowel)
    past_subjunctive = f"{lemma[:-3]}e" if f"{lemma[:-3]}essero" in filed else theme
    tenses = {
        "present": present,
        "imperfect": _all(theme, "vo vi va vamo vate vano"),
        "past": _IRREGULAR_PAST[lemma].split()
        if lemma in _IRREGULAR_PAST
        else _past(stem, vowel, filed - {f"{past_subjunctive}ssero", f"{future}ebbero"}),
        "future": _all(future, "ò ai à emo ete anno"),
        "conditional": _all(future, "ei esti ebbe emmo este ebbero"),
        "subjunctive": subjunctive,
        "past subjunctive": _all(past_subjunctive, "ssi ssi sse ssimo ste ssero"),
    }
    forms = {
        cells.INFINITIVE: lemma,
        cells.GERUND: _joined(stem, "ando" if vowel == "a" else "endo"),
        cells.IMPERATIVE: present[2 if vowel == "a" else 1],
    }
    if participle := _participle(stem, vowel, filed - set(present)) if attested else f"{stem}at":
        forms |= zip(cells.declined("verb", "participle"), _all(participle, "o i a e"), strict=True)
    for tense, six in tenses.items():
        forms |= zip(cells.conjugated(tense), six, strict=True)
    return {
        cell: form
        for cell, form in forms.items()
        if not attested or form in listed_forms() or form == lemma
    }


def _stem(lemma: str, filed: set[str]) -> tuple[str, str]:
    for ending, stem in _CONTRACTED.items():
        whole = lemma.removesuffix(ending) + stem
        if lemma.endswith(ending) and {f"{whole}eva", f"{whole}endo"} & filed:
            return whole, "e"
    return lemma[:-3], lemma[-3]


def _future(lemma: str) -> str:
    """The regular stem: "parler", "cercher", "manger", "finir"."""
    if not lemma.endswith("are"):
        return lemma[:-1]
    hard = re.sub(r"([cg])$", r"\1h", lemma[:-3])
    return re.sub(r"([cg])i$", r"\1", hard) + "er"


def _joined(stem: str, ending: str) -> str:
    return stem + ending[1:] if stem.endswith("i") and ending.startswith("i") else stem + ending


def _all(stem: str, endings: str) -> list[str]:
    return [stem + ending for ending in endings.split()]


def _commonest(stems: Iterable[str], endings: str = "à anno") -> str | None:
    return max(sorted(stems), key=lambda s: sum(map(frequency, _all(s, endings))), default=None)


def _present(lemma: str, stem: str, vowel: str, filed: set[str]) -> tuple[list[str], list[str]]:
    """The indicative and the subjunctive."""
    for ending, listed in _FAMILIES.items():
        *six, root = _all(lemma.removesuffix(ending), f"{listed} -")[:7]
        if lemma.endswith(ending) and (lemma == ending or six[5] in filed):
            return six, _subjunctive(six, six[0][:-1] if root.endswith("-") else root, "a")
    if vowel == "a":
        soft = f"{stem}h" if stem.endswith(("c", "g")) else stem
        six = [_joined(soft if end[0] == "i" else stem, end) for end in _PRESENT["a"].split()]
        if f"{stem}ino" in filed:  # the stressed i of "invii" stays
            six[1] = soft + "i"
        return six, _subjunctive(six, six[1][:-1], "i")
    grows = f"{stem}iscono" in filed and frequency(f"{stem}iscono") >= frequency(f"{stem}ono")
    six = [_joined(stem, end) for end in (_INCHOATIVE if grows else _PRESENT[vowel]).split()]
    return six, _subjunctive(six, six[0][:-1], "a")


def _subjunctive(present: list[str], root: str, vowel: str) -> list[str]:
    return [*[root + vowel] * 3, present[3], f"{present[3][:-2]}te", f"{root}{vowel}no"]


def _past(stem: str, vowel: str, filed: set[str]) -> list[str]:
    """Strong verbs have another stem in three persons, which their "-ero" shows."""
    six = _all(stem, _PAST[vowel])
    roots = (
        form[:-3] for form in filed if form.endswith("ero") and f"{form[:-3]}e" in listed_forms()
    )
    root = _commonest((root for root in roots if root != stem), "ero")
    if root and frequency(f"{root}ero") >= frequency(six[5]):
        six[0], six[2], six[5] = _all(root, "i e ero")
    return six


def _participle(stem: str, vowel: str, filed: set[str]) -> str | None:
    """The lists file a form under one lemma only, so "posto" may show only by "poste"."""
    roots = {f"{stem}at"} if vowel == "a" else set(_all(stem, "it ut iut"))
    if vowel != "a":
        roots |= {form[:-1] for form in filed if re.search(r"[st][oiae]$", form)} - {stem}
    for ending, root in _STRONG.items():
        roots |= {stem.removesuffix(ending) + root} if stem.endswith(ending) else set()
    found = {root for root in roots if listed_forms().issuperset(_all(root, "o i a e"))}
    owned = {root for root in found if filed.intersection(_all(root, "o i a e"))}
    listed = {root for root in found if root.endswith(tuple(_STRONG.values()))}
    return _commonest(owned | listed or found, "o a")
