"""The sentence that results: expressions, complements, facts, spelling, register, odd targets."""

import numpy as np
import pytest

from motjuste import MotjusteError, Suggester
from motjuste.maths.ragged import Ragged


def sentences(suggester, text, n=10, **options):
    result = suggester.suggest(text, n, **options)
    return [suggestion.edit.apply(result.text) for suggestion in result.suggestions]


def words(suggester, text, n=10, **options):
    return [suggestion.word for suggestion in suggester.suggest(text, n, **options).suggestions]


@pytest.mark.parametrize(
    ("text", "wanted", "never"),
    [
        ("She [looked] after her brother.", "She cared for her brother.", ["after", "gazed"]),
        ("They [called] off the match.", "They canceled the match.", ["phoned"]),
        ("He [turned] it down at once.", "He rejected it at once.", ["rotated"]),
        ("It was a piece of [cake].", "It was a breeze.", ["of breeze", "pastry"]),
        ("She wants a [job].", "She wants a position.", ["employment", "a work."]),
        ("It was [kind] of strange.", "It was rather strange.", ["type of"]),
        ("What [kind] of dog is it?", "What type of dog is it?", ["rather"]),
        ("He is a well-[known] actor.", "He is a famous actor.", ["well-famous", "well-noted"]),
        (
            "This [leads] to a higher rate.",
            "This results in a higher rate.",
            ["results to", "causes to"],
        ),
        ("The set [consists] of six parts.", "The set comprises six parts.", ["comprises of"]),
        ("It is [associated] with age.", "It is related to age.", [" related with"]),
        ("We [discussed] the budget.", "We talked about the budget.", ["talked the"]),
        ("She ran [faster] than me.", "She ran more quickly than me.", ["ran quickly"]),
        (
            "He works [harder] than I do.",
            "He works more diligently than I do.",
            ["difficult", "tougher"],
        ),
        ("It is an [important] rule.", "It is an essential rule.", ["of import"]),
        ("We bought a [bigger] house.", "We bought a larger house.", ["more huge"]),
        ("It was the [latest] model.", "It was the most recent model.", ["most last", "most prev"]),
        ("This [allows] us to rest.", "This enables us to rest.", ["lets us to"]),
        ("He [told] her about it.", "He informed her about it.", ["said her"]),
        ("She [collected] them at noon.", "She picked them up at noon.", ["up them"]),
        (
            "We need more [information] about the cohort.",
            "We need more details about the cohort.",
            [],
        ),
    ],
)
def test_the_edited_sentence_holds_together(fluent, text, wanted, never):
    found = sentences(fluent, text)
    assert wanted in found
    assert [own for own in found if any(fault in own for fault in never)] == []


@pytest.mark.parametrize(
    ("text", "siblings"),
    [
        ("We meet on [Monday].", "tuesday friday sunday"),
        ("We ran [three] trials.", "two four five"),
        ("The [mean] age was 40.", "median"),
        ("It has a [red] door.", "yellow blue green"),
        ("It is ten [miles] away.", "kilometers yards meters feet"),
        ("It took six [weeks].", "months days years"),
        ("She took [aspirin].", "ibuprofen morphine"),
        ("He flew to [Paris].", "london rome"),
        ("His [sister] called.", "brother cousin mother"),
    ],
)
def test_no_sibling_changes_the_fact(fluent, text, siblings):
    assert not {word.lower() for word in words(fluent, text, 30)} & set(siblings.split())


def test_slang_is_read_as_slang(fluent):
    assert words(fluent, "This phone is [sick], love it", 1) != ["ill"]
    assert words(fluent, "She stayed at home because she was [sick].", 1) == ["ill"]


def test_an_unseen_collocation_and_a_word_nearby_rank_lower(fluent):
    def doubted(text, reason):
        found = fluent.suggest(text, 100, explain=True).suggestions
        return {own.word for own in found if own.explanation.get(reason, 0) < 0}

    unseen = doubted("There is [strong] evidence for it.", "collocation")
    assert "tough" in unseen
    assert "compelling" not in unseen
    fresh, echoed = (
        fluent.rank(f"It was cold and [dark], and the hall was {word}.", ["gloomy"]).suggestions[0]
        for word in ("empty", "gloomy")
    )
    assert echoed.score < fresh.score


@pytest.mark.parametrize(
    ("text", "spelling", "wanted", "unwanted"),
    [
        ("I did not [realise] it.", None, "recognise", "recognize realize"),
        ("I did not [realize] it.", None, "recognize", "recognise realise"),
        ("My neighbour liked the [hue].", None, "colour", "color"),
        ("My neighbour liked the [hue].", "us", "color", "colour"),
        ("She [journeyed] far.", "uk", "travelled", "traveled"),
    ],
)
def test_there_is_one_spelling_and_it_is_the_documents(fluent, text, spelling, wanted, unwanted):
    found = words(fluent, text, 30, spelling=spelling)
    assert wanted in found
    assert not set(unwanted.split()) & set(found)


def test_informal_words_are_marked_and_left_out_on_request(fluent):
    text = "We need more [information] about the cohort."
    found = fluent.suggest(text, 30).suggestions
    assert {own.word: own.informal for own in found if own.word in ("info", "data")} == {
        "info": True,
        "data": False,
    }
    assert found[0].word != "info"
    assert "info" not in words(fluent, text, 30, formal=True)


@pytest.mark.models
def test_a_house_style_avoids_words_and_keeps_terms(tmp_path):
    (tmp_path / "style.toml").write_text(
        'avoid = ["Utilize"]\nkeep = ["neural network"]\nspelling = "uk"'
    )
    suggester = Suggester.load(style=tmp_path / "style.toml")
    assert not {"utilized", "utilised"} & set(words(suggester, "We [used] a model."))
    assert "colour" in words(suggester, "a pleasant [hue]")
    kept = suggester.suggest("Two neural [networks] ran.")
    assert (kept.suggestions, "house style" in kept.note) == ([], True)
    assert words(suggester, "Two rail [networks] ran.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("avoid = utilize", "not TOML"),
        ("avoid = 'a'", "list of strings"),
        ("ban = []", "avoid, keep"),
    ],
)
def test_a_bad_style_file_says_what_is_wrong(tmp_path, content, message):
    (tmp_path / "style.toml").write_text(content)
    with pytest.raises(MotjusteError, match=message):
        Suggester.load(style=tmp_path / "style.toml")


def test_a_word_alone_is_read_in_its_commonest_part_of_speech(fluent):
    assert "glad" in words(fluent, "[happy]")
    assert "happily" not in words(fluent, "[happy]")
    assert "assist" in words(fluent, "[help]")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I [can't] bear it", ["I cannot bear it"]),
        ("I [can]’t bear it", ["I cannot bear it"]),
        ("[Do]n't go", ["Do not go"]),
        ("[It's] been fun", ["It has been fun"]),
        ("[Don't] you see?", []),
    ],
)
def test_a_contraction_is_one_target(fluent, text, expected):
    assert sentences(fluent, text) == expected


def test_a_possessive_in_the_brackets_stays(fluent):
    assert "the instructor's desk" in sentences(fluent, "the [teacher's] desk")


@pytest.mark.parametrize(
    ("text", "meant", "also"),
    [("[definately]", "definitely", "certainly"), ("We [recieved] it.", "received", "We got it.")],
)
def test_a_misspelling_gets_did_you_mean_and_its_synonyms(fluent, text, meant, also):
    result = fluent.suggest(text)
    assert result.note == f'Did you mean "{meant}"?'
    assert result.suggestions[0].word == meant
    assert also in sentences(fluent, text)


@pytest.mark.parametrize("seed", range(5))
def test_ragged_rows_survive_every_transformation(seed):
    rng = np.random.default_rng(seed)
    rows = [sorted(rng.choice(50, rng.integers(6), replace=False).tolist()) for _ in range(20)]
    ragged, chosen = Ragged.of(rows), rng.integers(20, size=8)
    assert [ragged.as_steps().accumulated()[i].tolist() for i in range(20)] == rows
    assert [ragged.inverted(50).inverted(20)[i].tolist() for i in range(20)] == rows
    pairs = [(place, item) for place, row in enumerate(chosen) for item in rows[row]]
    assert list(zip(*ragged.expand(chosen), strict=True)) == pairs
