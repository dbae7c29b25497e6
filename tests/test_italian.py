"""Italian: forms, agreement and elision, then the shipped index with its real model."""

import random
import unicodedata

import pytest

from motjuste import Document, Suggester
from motjuste.datasets.treebank import read_treebank
from motjuste.index.format import load_index, shipped_index
from motjuste.languages.italian import determiners
from motjuste.languages.italian.analysis import likeliest_site
from motjuste.languages.italian.expressions import Expression
from motjuste.languages.italian.site import ItalianSite
from motjuste.languages.loading import load_language
from motjuste.text.spans import find_target
from motjuste.thesaurus.format import parse_term


def site_of(target, pos=None):
    return likeliest_site(load_language("it").lexicon, target, None, pos)


def option(marked, words):
    target = find_target(marked)
    found = (site := site_of(target)).realise_any(words, site.look_up(words))
    return found.edit.apply(target.text), found


@pytest.mark.parametrize(
    ("marked", "word", "expected"),
    [
        ("Ha una [macchina] nuova.", "veicolo", "Ha un veicolo nuovo."),
        ("Ha una [macchina] nuova.", "automobile", "Ha un'automobile nuova."),
        ("Ha una [macchina] nuova.", "strumento", "Ha uno strumento nuovo."),
        ("Il [lavoro] stanca.", "sforzo", "Lo sforzo stanca."),
        ("Vedo i [ragazzi].", "studente", "Vedo gli studenti."),
        ("Il prezzo della [casa] è alto.", "alloggio", "Il prezzo dell'alloggio è alto."),
        ("Il prezzo della [casa] è alto.", "stabile", "Il prezzo dello stabile è alto."),
        ("Bevo l'[acqua] fresca.", "vino", "Bevo il vino fresco."),
        ("Un po’ dell’[acqua] fresca.", "bevanda", "Un po’ della bevanda fresca."),
        ("C’è una [macchina].", "automobile", "C’è un’automobile."),
        ("Un bicchiere d'[acqua].", "vino", "Un bicchiere di vino."),
        ("Vende tutte le sue vecchie [case].", "edificio", "Vende tutti i suoi vecchi edifici."),
        ("Guarda quella bella [casa].", "albergo", "Guarda quel bell'albergo."),
        ("La [casa] rossa è stata venduta.", "palazzo", "Il palazzo rosso è stato venduto."),
        ("Ho una [casa] piccola ma comoda.", "alloggio", "Ho un alloggio piccolo ma comodo."),
        ("Ha comprato [pane] fresco.", "frutta", "Ha comprato frutta fresca."),
        ('La "[macchina]" va.', "apparecchio", 'L\'"apparecchio" va.'),
        ("L'[INIZIO] È DURO", "partenza", "LA PARTENZA È DURA"),
        ("Conosco una [pittrice].", "artista", "Conosco un'artista."),
        ("È un [grande] quadro.", "splendido", "È uno splendido quadro."),
        ("È uno [splendido] quadro.", "bello", "È un bel quadro."),
        ("Le ragazze sono molto [veloci].", "rapido", "Le ragazze sono molto rapide."),
        ("Una casa [antichissima].", "ricco", "Una casa ricchissima."),
        ("Vorrei [comprarlo] domani.", "produrre", "Vorrei produrlo domani."),
        ("Loro [parleranno] domani.", "venire", "Loro verranno domani."),
        ("Ieri [comprò] il pane.", "prendere", "Ieri prese il pane."),
        ("Hanno [comprato] il pane.", "scegliere", "Hanno scelto il pane."),
        ("Noi [parlavamo] piano.", "dire", "Noi dicevamo piano."),
        ("Comincia ad [andare].", "correre", "Comincia a correre."),
        ("Lui [guarda] il mare.", "tenere d'occhio", "Lui tiene d'occhio il mare."),
    ],
)
def test_a_word_goes_in_with_its_form_and_its_neighbours_repaired(marked, word, expected):
    edited, found = option(marked, word)
    assert (edited, found.caution) == (expected, None)
    assert edited[slice(*found.span)].lower().replace("’", "'") == found.form


@pytest.mark.parametrize(
    ("marked", "named"),
    [
        ("È arrivata la [lettera] di Anna.", "arrivata"),
        ("La [lettera] di Anna era lunga.", "lunga"),
        ("Prende la [lettera] e la spedisce.", "la"),
        ("Questa è una bella [lettera].", "Questa"),
    ],
)
def test_agreement_that_is_too_far_to_repair_is_marked(marked, named):
    _, other = option(marked, "messaggio")
    _, same = option(marked, "missiva")
    assert (other.caution, same.caution) == (f'check "{named}"', None)


def test_every_article_agrees_with_a_random_noun_and_offsets_hold():
    italian, rng = load_language("it"), random.Random(0)
    words = rng.sample(load_index(shipped_index("it")).words, 300)
    checked = 0
    for word in words:
        before = rng.choice(["", "🎉 ", "Perché no?  "])
        article, noun = rng.choice([("una ", "casa"), ("del ", "libro"), ("gli ", "alberi")])
        target = find_target(f"{before}Vedo {article}[{noun}] qui.")
        site = site_of(target, "noun")
        if found := site.realise(site.look_up(word)):
            edited, checked = found.edit.apply(target.text), checked + 1
            assert edited[slice(*found.span)] == found.form
            new = edited[len(before) + 5 : found.span[0]]
            cells = [own.cell for own in italian.lexicon.paradigms.readings(found.form)]
            fitting = {
                determiners.agreeing(article.strip(), c.agreement, found.form)
                for c in cells
                if c.pos == "noun"
            }
            assert new.strip() in fitting
            assert new.endswith("'") != new.endswith(" ")
    assert checked > 100


@pytest.mark.parametrize(
    ("marked", "old", "new", "expected"),
    [
        ("Mi sono [accorto] dell'errore.", "accorgersi (di)", "notare", "Ho notato l'errore."),
        (
            "Mi sono [accorto] dell'errore.",
            "accorgersi (di)",
            "rendersi conto (di)",
            "Mi sono reso conto dell'errore.",
        ),
        (
            "Lei ha già [notato] il guasto.",
            "notare",
            "accorgersi (di)",
            "Lei si è già accorta del guasto.",
        ),
        ("Noi [notiamo] tutto.", "notare", "accorgersi (di)", "Noi ci accorgiamo di tutto."),
        ("Si sono [accorte] di noi.", "accorgersi (di)", "notare", "Hanno notato noi."),
        ("Devo [notare] la cosa.", "notare", "accorgersi (di)", "Devo accorgermi della cosa."),
        (
            "Le spese sono [salite].",
            "salire (-):essere",
            "decollare (-)",
            "Le spese hanno decollato.",
        ),
        ("Ho [cercato] di capire.", "cercare (di inf)", "provare (a inf)", "Ho provato a capire."),
        (
            "[Convinco] Luca a restare.",
            "convincere (qn a inf)",
            "pregare (qn di inf)",
            "Prego Luca di restare.",
        ),
        ("[Parliamo] degli esiti.", "parlare (di)", "riflettere (su)", "Riflettiamo sugli esiti."),
        ("[Usa] l’auto.", "usare", "ricorrere (a):essere", "Ricorre all’auto."),
        ("Mi [piace] la canzone.", "piacere (a):essere", "amare", None),
        ("Lo ha [notato] subito.", "notare", "accorgersi (di)", None),
        ("L'errore è [notato] da tutti.", "notare", "accorgersi (di)", None),
    ],
)
def test_a_verb_brings_its_auxiliary_pronoun_and_preposition(marked, old, new, expected):
    target, old, new = find_target(marked), parse_term(old), parse_term(new)
    site = ItalianSite(
        load_language("it").lexicon, Expression(old.words, "verb", target, target), None
    )
    found = site.realise(site.look_up(new.words)._replace(term=new, replaces=old, listed=True))
    assert (found and found.edit.apply(target.text)) == expected


@pytest.mark.parametrize(
    ("marked", "wanted", "never"),
    [
        ("Mi sono [accorto] dell'errore.", "Mi sono reso conto dell'errore.", "sono notato"),
        ("Mi [piace] questa canzone.", "Mi ", "Mi ama"),
        ("Ho [bisogno di] aiuto.", "Necessito di aiuto.", "necessitato"),
        ("Si è [resa conto] di tutto.", "Si è accorta di tutto.", "resa di"),
        ("Devo [fare] una domanda.", "Devo porre una domanda.", "rendere"),
        ("Ha [comprato] una casa.", "Ha acquistato una casa.", "mangiato"),
        ("Ha molta [liberta'] di scelta.", "Ha molta autonomia di scelta.", "libertina"),
        ("Domani [comprera]' il pane.", "Domani acquisterà il pane.", "ò"),
        ("Il volo è saltato [a causa della] nebbia.", "per via della nebbia", "di nebbia"),
        ("Ci vediamo [lunedì].", "", "martedì"),
    ],
)
def test_the_right_edit_is_near_the_top_and_the_wrong_one_is_not(italian, marked, wanted, never):
    result = italian.suggest(marked, 5)
    found = " ".join(suggestion.edit.apply(result.text) for suggestion in result.suggestions)
    assert (wanted in found, never in found) == (True, False), found


@pytest.mark.models
@pytest.mark.parametrize("fast", [False, True])
def test_a_review_and_glosses(fast):
    suggester = Suggester.load(lang="it", fast=fast)
    text = "Al fine di dormire, ha preso una stanza molto grande."
    findings = list(suggester.review(Document.from_text(text)))
    assert [(x.check, x.target) for x in findings] == [
        ("wordy", "Al fine di"),
        ("weak", "molto grande"),
    ]
    assert findings[0].suggestions[0].edit.text == "Per"
    assert suggester.suggest("Ha [comprato] il pane.").senses[0].opposites == ["vendere"]


def test_the_shipped_index_is_large_enough_and_small_enough():
    assert len(load_index(shipped_index("it")).words) >= 20_000
    assert shipped_index("it").stat().st_size <= 20_000_000


@pytest.mark.models
def test_the_command_offers_each_lemma_once_and_ready_to_paste(cli):
    (found,) = cli("suggest", "--lang", "it", "Ha comprato una [macchina] nuova.", "--json").records
    edits = [own["edit"]["text"] for own in found["suggestions"]]
    lemmas = [own["lemma"] for own in found["suggestions"]]
    assert {"un'automobile", "un veicolo nuovo"} <= set(edits)
    assert len({*lemmas, "macchina"}) == 11


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Vorrei [comprarlo] domani.", "acquistarlo"),
        ("Penso che lui [capisca] il problema.", "comprenda"),
        ("Le ragazze sono molto [veloci].", "rapide"),
        ("Domani [inizierà] il corso.", "comincerà"),
        ("Gli [studenti] hanno risolto il problema.", "alunni"),
    ],
)
def test_suggestions_take_the_targets_form(italian, marked, expected):
    assert expected in [own.word for own in italian.suggest(marked, 5).suggestions]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("La commessa è stata [scortese].", "La commessa è stata sgarbata."),
        ("Il testo dell'opera è [orribile].", "Il testo dell'opera è orrendo."),
        ("Le strade restano [orribili].", "Le strade restano orrende."),
        ("[D'ora in poi] scrivimi qui.", "D'ora in avanti scrivimi qui."),
        ("Loro [sono in grado] di farlo.", "Loro sono capaci di farlo."),
        ("Non [vedo l'ora] di partire.", "Sono impaziente di partire."),
        ("Si [vedono] ogni sabato.", "Si incontrano ogni sabato."),
        ("Vive nell'Europa [settentrionale].", "Vive nell'Europa del nord."),
        ("È chiuso a [causa] della «crisi».", "È chiuso per via della «crisi»."),
        ("Dov'è [andato] Marco?", "Dove si è recato Marco?"),
        ("È uno [splendido] albero.", "È un bell'albero."),
        ("È un [bell]'albero.", "È un meraviglioso albero."),
        ("Ha [reso noti] i dati.", "Ha comunicato i dati."),
        ("La [stanchezza] non mi molla.", "L'affaticamento non mi molla."),
    ],
)
def test_predicates_agree_and_expressions_are_found_in_any_form(italian, text, wanted):
    result = italian.suggest(text)
    assert wanted in [suggestion.edit.apply(result.text) for suggestion in result.suggestions]


def test_apostrophes_and_accents_do_not_change_the_words(italian):
    texts = [
        "Però l'[attività] è finita.",
        "Però l’[attività] è finita.",
        "Però [l'attività] è finita.",
    ]
    texts.append(unicodedata.normalize("NFD", texts[0]))
    results = [italian.suggest(text, 4) for text in texts]
    assert len({frozenset(x.word for x in result.suggestions) for result in results}) == 1
    assert [result.target for result in results[:3]] == ["attività"] * 3
    assert not any("'" in own.edit.text for own in results[1].suggestions)
    assert italian.suggest("Bevo l’acqua.", word="acqua").start == 7


@pytest.mark.parametrize("marked", ["[Roma] è grande.", "Vedo [il] cane.", "Lui [ha] mangiato."])
def test_names_and_function_words_get_a_note(italian, marked):
    result = italian.suggest(marked)
    assert not result.suggestions
    assert result.target in result.note


def test_rank_orders_and_inflects_a_users_words(italian):
    ranked = italian.rank("Ha venduto le [macchine].", ["banana", "veicolo", "xyzzy"]).suggestions
    assert (ranked[0].word, ranked[0].edit.text) == ("veicolo", "i veicoli")
    assert {own.word for own in ranked} == {"banana", "veicolo", "xyzzy"}


def test_the_controls_apply(italian):
    text = "Ha comprato una [vettura] nuova."
    found = italian.suggest(text, exclude=["auto"], simpler=True, explain=True).suggestions
    assert "auto" not in [own.lemma for own in found]
    assert found[0].explanation["thesaurus"] > 0
    assert not any(
        own.informal for own in italian.suggest("Mia [madre] dorme.", formal=True).suggestions
    )


def test_augmenting_keeps_negation_names_and_days(italian):
    text = "Lunedì Maria non ha comprato una macchina nuova."
    (variants,) = italian.augment([text], n=3, rate=0.3)
    assert len(variants) == 3
    assert all(own.text.startswith("Lunedì Maria non ha ") and own.text != text for own in variants)


@pytest.mark.models
def test_the_papers_method_gets_its_articles_repaired_too():
    result = Suggester.load(lang="it", method="paper").suggest("Ha comprato una [macchina] nuova.")
    assert "un'auto" in [own.edit.text for own in result.suggestions]


def test_a_treebank_is_read_as_it_is_written(tmp_path):
    rows = ["1-2 Dell' _ _ _ _ _ _ _ SpaceAfter=No", "1 Di di ADP _ _ 3 case _ _"]
    rows += ["2 l' il DET _ _ 3 det _ _", "3 acqua acqua NOUN _ Gender=Fem 0 root _ _"]
    (tmp_path / "a.conllu").write_text("# text\n" + "\n".join(rows).replace(" ", "\t"))
    joined, noun = read_treebank(tmp_path / "a.conllu")
    assert (joined.target.word, noun.target.text, noun.target.span) == (
        "Dell'",
        "Dell'acqua",
        (5, 10),
    )
    assert noun.features == {"Gender": "Fem"}


@pytest.mark.models
def test_the_study_has_table_5s_italian_columns(cli, tmp_path):
    context = '<instance id="1"><context>Ha una <head>macchina</head> nuova.</context></instance>'
    (tmp_path / "a.xml").write_text(context)
    (tmp_path / "gold").write_text("macchina.n 1 :: vettura 2;veicolo 1;\n")
    run = cli(
        "study", "substitution", tmp_path, "--lang", "it", "--out", tmp_path / "s.html", "--json"
    )
    rows = {row["method"]: row for row in run.records[0]["sections"]["articles"]["rows"]}
    assert (rows["gold"]["una"], rows["gold"]["un"]) == (50, None)
    assert rows["Eq. 4 alone, article repaired"]["F"] > 0
