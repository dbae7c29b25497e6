"""Faults that users have met, each with the right result, for the default and for `fast`."""

import pytest


@pytest.fixture(params=["fluent", "fast"])
def suggester(request, fluent):
    return request.getfixturevalue(request.param)


def sentences(suggester, text, n=10, **options):
    result = suggester.suggest(text, n, **options)
    return [suggestion.edit.apply(result.text) for suggestion in result.suggestions]


@pytest.mark.parametrize(
    ("text", "wanted", "never"),
    [
        ("Could we [push back] the meeting?", "we postpone the", "beat back"),
        ("The endpoint is [deprecated].", "is obsolete", "belittled"),
        ("It [throws] an exception.", "It raises an", "tosses"),
        ("I don't have the [bandwidth] to take on another project.", "the capacity to", "speed"),
        ("Please keep me [in the loop] as the talks progress.", "me informed as", "me update as"),
        ("It was [a piece of cake].", "was a breeze", "was breeze"),
        ("Can you give me a [ballpark] figure for it?", "a rough figure", "estimate figure"),
        ("[Under the hood], it parses.", "Internally, it", "Behind, it"),
        ("It may [stem from] noise.", "result from noise", "result noise"),
        ("He tried, and the effort [led] to a win.", "resulted in a", "caused to"),
        ("This [lets] admins override it.", "allows admins to override", "allows admins override"),
        ("Please [ensure] that all receipts are submitted.", "make sure that", "assure that"),
        ("She [turned] the offer down.", "refused the offer.", "refused the offer down"),
        ("Our findings [shed light on] the origins of the dispute.", "clarify the", "clarified"),
        ("The captain [lost his temper] and hurled the map.", "got angry and", "infuriated"),
        ("We left early [in order to] catch the train.", "early to catch", "so catch"),
        ("Call me [prior to] the meeting.", "me before the", "after"),
        ("We left [due to the fact that] it rained.", "left because it", "because of it"),
        ("She [looked] after her brother.", "cared for her", "looked at"),
        ("[Thanks] to her, we won.", "Because of her", "Acknowledgments"),
        ("It seemed [kind] of strange.", "somewhat strange", "type of"),
        ("We had a [good] time.", "a great time", "We enjoyed."),
        ("They will [cut] 4,000 jobs.", "eliminate 4,000", "slice"),
        ("The plan drew an angry [backlash] from teachers.", "angry reaction", "angry opposition"),
        ("These [are indicative of] a fault.", "These indicate a", "are indicate"),
        ("Thanks for your [patience].", "your understanding", "delay"),
    ],
)
def test_the_right_edit_is_near_the_top_and_the_wrong_one_is_not(suggester, text, wanted, never):
    found = sentences(suggester, text, 5)
    assert any(wanted in sentence for sentence in found), found
    assert not any(never in sentence for sentence in found[:3]), found


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("It may [stem] from noise.", "It may [stem from] noise."),
        ("We [rely] on them.", "We [rely on] them."),
        ("She [gave] up at noon.", "She gave [up] at noon."),
    ],
)
def test_how_much_is_marked_changes_no_sentence(fluent, one, other):
    assert set(sentences(fluent, one, 3)) <= set(sentences(fluent, other, 6))


@pytest.mark.parametrize(
    ("text", "opposite"),
    [
        ("The [input] was large.", "output"),
        ("The [sender] paid.", "recipient"),
        ("The [lender] signed it.", "borrower"),
    ],
)
def test_never_the_opposite_or_the_other_party(suggester, text, opposite):
    assert opposite not in " ".join(sentences(suggester, text, 30))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[He's] never been there.", "He is never"),
        ("It is [nobody's] fault.", "nobody is"),
        ("The talks [continued] on Monday.", "went on Monday"),
        ("The minister\n[decided] to go.", "your mind"),
        ("The men\n[know] about it.", "\nbe aware"),
        ("He *[turned]* down the offer.", "*rejected the"),
        ("She [rejected] *him* twice.", "him down*"),
        ("It got more and more [difficult].", "more and harder"),
        ("We must [put down] a deposit on signing.", "down a deposit signing"),
        ("They [rejected] them both.", "down both"),
        ("She [rejected] her offer.", "her down offer"),
        ("Some [information] remains secret.", "details remains"),
        ("'Call the [kids]' he said.", "children's"),
        ("GIVE THE DOG A [BIG] BONE", "A ENORMOUS"),
    ],
)
def test_the_words_and_marks_around_an_edit_stay_right(suggester, text, fault):
    found = sentences(suggester, text, 20)
    assert fault not in " | ".join(found)
    assert found or "'s]" in text


def test_one_word_of_a_padded_phrase_gets_its_own_synonyms(suggester):
    assert "a breakthrough." not in " ".join(sentences(suggester, "It was a [major] breakthrough."))
    assert "It was a breakthrough." in sentences(suggester, "It was a [major breakthrough].")


def test_no_word_that_says_the_intensifier_again(suggester):
    assert "very huge" not in " ".join(sentences(suggester, "It is a very [big] house.", 20))


@pytest.mark.parametrize(("text", "never"), [("a [good] day", "bye"), ("a new [car]", "house")])
def test_simpler_gives_a_synonym_or_says_that_the_word_is_plain(suggester, text, never):
    result = suggester.suggest(text, simpler=True)
    assert result.suggestions or "already plain" in result.note
    assert not any(never in suggestion.edit.text for suggestion in result.suggestions)


def test_when_nothing_is_likely_to_fit_the_note_says_so(fluent):
    result = fluent.suggest("She plays the [oboe] in an orchestra.")
    assert (len(result.suggestions), "Nothing is likely" in result.note) == (10, True)


@pytest.mark.parametrize(
    "text", ["Plan A\n\n[Great] ideas win.", "- A\n- [great] work", "A\t[great] work"]
)
def test_no_edit_crosses_a_paragraph_item_or_cell(suggester, text):
    result = suggester.suggest(text, 20)
    assert min(suggestion.edit.start for suggestion in result.suggestions) == result.start


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("a [big]\xadger house", "a [bigger] house"),
        ("a red [car]-\npet here", "a red [carpet] here"),
        ("a red [car]\\-pet here", "a red [carpet] here"),
        ("a [di\ufb03cult] choice", "a [difficult] choice"),
    ],
)
def test_a_word_reads_the_same_however_it_was_typed(suggester, typed, plain):
    assert sentences(suggester, typed, 3) == sentences(suggester, plain, 3)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The [teachers'] lounge", "The educators' lounge"),
        ("He bought a [TV] last week.", "He bought a television last week."),
        ("He bought [a new car].", "He bought a new vehicle."),
        ("a [big bottle] of wine", "a big flask of wine"),
    ],
)
def test_the_rest_of_what_was_marked_stays_right(fluent, text, wanted):
    assert wanted in sentences(fluent, text)


def test_a_real_word_is_no_misspelling_and_a_sentence_is_no_target(fluent):
    assert fluent.suggest("We must [refactor] this module.").note is None
    whole = fluent.suggest("[It was a good day for all of us.]")
    assert (whole.suggestions, "Choose one word" in whole.note) == ([], True)


def test_fast_runs_the_encoder_once_a_sentence(fast, monkeypatch):
    from motjuste.encoders.onnx_model import OnnxModel

    passes, run = [], OnnxModel.run
    monkeypatch.setattr(OnnxModel, "run", lambda *a, **k: passes.append(1) or run(*a, **k))
    results = list(
        fast.suggest_all("A weary traveler quickly found a cheap hotel near the harbor.")
    )
    assert (len(results) > 5, len(passes)) == (True, 1)


def test_a_result_does_not_depend_on_its_batch(suggester):
    text = "The strange film had a clever plot. Critics praised it, but the public stayed away."
    for result in suggester.suggest_all(text, 5):
        assert suggester.suggest(text, 5, span=(result.start, result.end)) == result
