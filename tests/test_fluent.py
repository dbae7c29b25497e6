"""The lists of `fluent`: each kind of fault, on more than one word."""

import pytest

from motjuste import Suggester
from motjuste.index.format import load_index, shipped_index
from motjuste.languages.loading import load_language
from motjuste.storage.files import SHIPPED
from motjuste.substitute.fluent.ranker import Ranker


def words(suggester, text, n=10, **options):
    return [suggestion.word for suggestion in suggester.suggest(text, n, **options).suggestions]


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("The soup was [hot].", "", "cold cool chilly icy lukewarm"),
        ("Prices [rose] sharply.", "climbed", "fell dropped declined"),
        ("It was an [easy] question.", "simple", "hard difficult tough"),
        ("She spoke [loudly].", "", "quietly softly"),
        ("She sang [worse] than before.", "", "better bad"),
        ("He came [late].", "", "earlier later"),
        ("She [bought] it.", "purchased", "purchase purchasing sold"),
        ("She has [written] twice.", "", "wrote writing"),
        ("He has [selected] a name.", "chosen", "chose choose"),
        ("He [selected] a name.", "chose", "chosen choose"),
        ("The names [selected] by the jury were read out.", "chosen", "chose"),
        ("They [put] it there yesterday.", "placed", "place placing"),
        ("They will [put] it there.", "place", "placed"),
        ("These boots [fell apart] in May.", "disintegrated", "disintegrate"),
        ("It is a rule that [turned out] to be wrong.", "proved", "proven"),
        ("He quit out of sheer [boredom].", "tedium", "tediums"),
        ("I know the [mechanics] of voting.", "workings", ""),
        ("I will [turn over a new leaf] this year.", "reform", ""),
        ("The crack [was indicative of] strain.", "indicated", "indicate indicates"),
        ("He [runs] the firm.", "manages", "run ran running manage"),
        ("It is his [responsibility].", "duty", "duties responsibilities"),
        ("He has many [responsibilities].", "duties", "duty responsiblenesses"),
        ("The [kids] are asleep.", "children", "child childs"),
        ("She wants a [job].", "position", "employment"),
        ("This one is [bigger].", "larger", "large substantialer smaller"),
        ("Her [skin] was pale.", "complexion", "skinhead skinny"),
        ("We sat on the [bank] of the river.", "shore", "lender"),
        ("The [bank] refused the loan.", "lender", "shore"),
        ("They [gave up] at noon.", "quit", "giving"),
        ("You [fool]!", "idiot", "retard asshole ass dumbass cretin"),
    ],
)
def test_lists_have_the_right_sense_and_form(fluent, text, wanted, unwanted):
    found = words(fluent, text)
    assert len(found) == 10
    assert set(wanted.split()) <= set(found)
    assert not set(unwanted.split()) & set(found)


@pytest.mark.parametrize("text", ["an [unbelievable] save", "He [runs] it.", "Mind the [details]."])
def test_each_lemma_comes_once_and_is_never_the_targets(fluent, text):
    result = fluent.suggest(text, 40)
    lemmas = [suggestion.lemma for suggestion in result.suggestions]
    assert len(set(lemmas)) == len(lemmas) == 40
    assert load_language("en").lemma(result.target) not in " ".join(lemmas).split()


def test_phrases_are_suggested_and_inflected(fluent):
    assert "gave up" in words(fluent, "They [quit] at noon.", 20)
    assert "more substantial" in words(fluent, "This one is [bigger].", 40)


@pytest.mark.parametrize(
    "text",
    ["the cost [of] it", "[Maria] left", "[42] items", "Wait[!]"],
)
def test_what_has_no_synonyms_gets_none(fluent, text):
    assert words(fluent, text) == []


def test_a_word_that_the_lexicon_lacks_still_gets_a_list(fluent):
    assert all(
        word.endswith(("ing", "up")) for word in words(fluent, "Stop [doomscrolling] now.", 3)
    )


def test_slurs_and_obscenities_come_only_on_request(fluent):
    text = "That is complete [nonsense]."
    assert "bullshit" not in words(fluent, text, 100)
    assert "bullshit" in words(fluent, text, 100, offensive=True)


def test_the_part_of_speech_can_be_forced(fluent):
    assert "publication" in words(fluent, "[book]", pos="noun")
    assert "reserve" in words(fluent, "[book]", pos="verb")


def test_simpler_words_are_easier(fluent):
    found = words(fluent, "We will [commence] the work soon.", simpler=True)
    assert {"start", "begin"} <= set(found[:3])
    assert not {"initiate", "inaugurate", "embark on"} & set(found)


@pytest.mark.parametrize("barred", ["purchase", "Purchased", "purchasing"])
def test_a_word_is_excluded_in_any_form(fluent, barred):
    found = words(fluent, "She [bought] it.", exclude=[barred])
    assert len(found) == 10
    assert "purchased" not in found


def test_the_minimum_score_cuts_the_tail(fluent):
    whole = fluent.suggest("She [bought] it.").suggestions
    assert all(0 < suggestion.score < 1 for suggestion in whole)
    assert fluent.suggest("She [bought] it.", min_score=whole[3].score).suggestions == whole[:4]


def test_an_explanation_changes_no_score(fluent):
    plain, explained = (
        fluent.suggest("She [bought] it.", explain=on).suggestions for on in (False, True)
    )
    assert [own.score for own in plain] == [own.score for own in explained]
    assert plain[0].explanation is None
    assert explained[0].explanation["context"] > 0
    assert explained[0].explanation["wordnet"] > 0


def test_rank_inflects_in_the_edit_and_scores_each_candidate_alone(fluent):
    text = "She [bought] a car."
    result = fluent.rank(text, ["sneeze", "purchase", "pay cash for", "zxqv"])
    edits = {suggestion.word: suggestion.edit.text for suggestion in result.suggestions}
    assert result.suggestions[0].word == "purchase"
    assert (edits["purchase"], edits["pay cash for"], edits["zxqv"]) == (
        "purchased",
        "paid cash for",
        "zxqv",
    )
    (alone,) = fluent.rank(text, ["purchase"]).suggestions
    assert alone.score == pytest.approx(result.suggestions[0].score, abs=0.02)


@pytest.mark.parametrize("options", [{"rerank": "none"}, {"rerank": "exact"}, {"engine": "torch"}])
@pytest.mark.models
def test_other_engines_and_reranking_agree_on_an_easy_case(options):
    assert words(Suggester.load(**options), "She [bought] it.")[0] == "purchased"


def test_with_a_users_index_the_grammar_works_and_the_score_is_the_papers(small_index):
    text = "Our neighbour [buys] a big house."
    best = Suggester.load(index=small_index).suggest(text).suggestions[0]
    assert (best.word, best.lemma) == ("purchases", "purchase")
    (same,) = Suggester.load(index=small_index, method="paper").rank(text, [best.word]).suggestions
    assert best.score == pytest.approx(same.score, abs=0.01)


def test_the_shipped_files_belong_together_and_stay_small():
    ranker = Ranker.load(SHIPPED / "en.ranker")
    assert ranker.fitted_for[0] == load_index(shipped_index("en")).identity
    assert sum(path.stat().st_size for path in SHIPPED.glob("en.*")) < 40_000_000
