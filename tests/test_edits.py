"""The edit: case, article, and every other character as it was."""

import unicodedata

import pytest

from motjuste.languages.english.sounds import starts_with_vowel


def pasted(suggester, text, word):
    result = suggester.rank(text, [word])
    return result.suggestions[0].edit.apply(result.text)


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("with an [increase] in price", "rise", "with a rise in price"),
        ("with a [rise] in price", "upturn", "with an upturn in price"),
        ("a [frank] reply", "honest", "an honest reply"),
        ("an [apt] reply", "useful", "a useful reply"),
        ("an [isolated] case", "one-off", "a one-off case"),
        ("a [police] raid", "FBI", "an FBI raid"),
        ("A [huge] win", "enormous", "An enormous win"),
        ("It ended. An [easy] win", "simple", "It ended. A simple win"),
        ("What A [Huge] Win", "enormous", "What An Enormous Win"),
        ("a [HUGE] win", "vast", "a VAST win"),
        ("A [HUGE] WIN", "enormous", "AN ENORMOUS WIN"),
        ("[Huge] win", "vast", "Vast win"),
        ('a "[quick]" fix', "easy", 'an "easy" fix'),
        ("a **[quick]** fix", "easy", "an **easy** fix"),
        ("a\r\n  “[quick]” fix", "easy", "an\r\n  “easy” fix"),
        ("Plan A [works] well", "operate", "Plan A operates well"),
        ("option a [works] well", "operate", "option a operates well"),
        ("vitamin A [shortage]", "absence", "vitamin A absence"),
        ("the Q&A [session]", "event", "the Q&A event"),
        ("the sofa [cushion]", "armrest", "the sofa armrest"),
        ("the [teacher]'s desk", "instructor", "the instructor's desk"),
        ("the [teacher]’s desk", "instructor", "the instructor’s desk"),
        ("the [kids]' room", "child", "the children's room"),
        ("the [children]’s room", "kid", "the kids’ room"),
        ("This one is more [substantial].", "big", "This one is bigger."),
        ("This one is [bigger].", "substantial", "This one is more substantial."),
    ],
)
def test_the_edit_is_ready_to_paste(fluent, text, word, expected):
    assert pasted(fluent, text, word) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The U.K. didn't [act].",
        "one\t[big]\r\nstep",
        "The 猫 sign is [small].",
        "🎉 the [big] win",
        "The café felt [warm]",
        unicodedata.normalize("NFD", "The café felt [warm]"),
        pytest.param(f"See https://example.org/{'x' * 5000} for the [good] example", id="url"),
        pytest.param(
            "It rained all day. " * 5000 + "The [big] storm ended. " + "We left. " * 999, id="long"
        ),
    ],
)
def test_every_other_character_stays(fluent, text):
    left, _, rest = text.partition("[")
    result = fluent.suggest(text)
    assert result.suggestions
    for suggestion in result.suggestions:
        assert suggestion.edit.apply(result.text) == left + suggestion.word + rest.partition("]")[2]


def test_the_normal_form_changes_no_suggestion(fluent):
    texts = (unicodedata.normalize(form, "The café felt [warm]") for form in ("NFC", "NFD"))
    composed, decomposed = (
        [(s.word, s.score) for s in fluent.suggest(t).suggestions] for t in texts
    )
    assert composed == decomposed


def test_first_sounds_are_guessed_for_words_in_no_dictionary():
    vowels = ["hourlong", "unimpressive", "MRI", "8-bit", "11th", "x-ray", "éclair", "umbral"]
    consonants = ["unicameral", "eukaryote", "one-shot", "UFO", "110", "usurious", "hotfix", "?"]
    assert [word for word in vowels + consonants if starts_with_vowel(word)] == vowels
