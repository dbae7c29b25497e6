"""The thesaurus: its format, the files that ship, a user's own, and senses in results."""

import pytest

from motjuste import MotjusteError, Suggester
from motjuste.languages.loading import load_language
from motjuste.languages.protocol import Frame, Term
from motjuste.storage.files import SHIPPED
from motjuste.thesaurus.book import Thesaurus
from motjuste.thesaurus.format import parse_term
from motjuste.thesaurus.vectors import StoredVectors
from motjuste.training.english.linting import EnglishWords
from motjuste.training.italian.linting import ItalianWords
from motjuste.training.linting import problems

LINE = (
    "ticket | noun | report of a fault | File a [ticket] for the bug. | Two [tickets] are open. | "
)
OURS = LINE + "work item, issue | | \n"


def words_of(lang):
    language = load_language(lang)
    return (
        ItalianWords(language.lexicon)
        if lang == "it"
        else EnglishWords(language.dictionary.lexicon)
    )


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("cope (with)", Term("cope", Frame(markers=("with",)))),
        ("ban (sb from -ing):formal", Term("ban", Frame(True, ("from",), "-ing"), 0, {"formal"})),
        ("vanish (-)", Term("vanish", Frame(form="-"))),
        ("respect (for?)", Term("respect", Frame(markers=("for",), optional=True))),
        ("call * off:uk:informal", Term("call off", gap=1, labels={"uk", "informal"})),
        ("convincere (qn a inf)", Term("convincere", Frame(True, ("a",), "do"))),
    ],
)
def test_the_notation(text, term):
    assert parse_term(text) == term


@pytest.mark.parametrize(("lang", "words", "expressions"), [("en", 8000, 2000), ("it", 4000, 600)])
def test_the_shipped_files_pass_the_linter_and_have_their_vectors(lang, words, expressions):
    folder = SHIPPED / "thesaurus" / lang
    assert list(problems(folder, words_of(lang))) == []
    senses = list(Thesaurus.load(folder))
    headwords = {sense.headword for sense in senses}
    assert sum(" " in headword for headword in headwords) >= expressions
    assert sum(" " not in headword for headword in headwords) >= words
    assert (StoredVectors.load(SHIPPED / f"{lang}.examples").rows(senses) >= 0).mean() > 0.99


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (LINE + "issue | |\n" + LINE + "issue | |\n", "line 2: it repeats"),
        (LINE + "tickets | |\n", "is a form of the headword"),
        (LINE + "zxqvish | |\n", "is no known word"),
        (LINE.replace("[tickets]", "[bugs]") + "issue | |\n", "no form of the headword"),
        (LINE + "issue\n", "6 fields"),
    ],
)
def test_the_linter_names_each_fault(tmp_path, lines, message):
    (tmp_path / "a.txt").write_text(lines)
    assert message in " ".join(problems(tmp_path, words_of("en")))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ticket, issue", "line 3: it has 1 fields"),
        (OURS.replace("noun", "thing"), "line 3: 'thing' is no part of speech"),
        (OURS.replace("[ticket]", "ticket"), "line 3: the example"),
        (OURS.replace("issue", "issue:posh"), "line 3: :posh is no label"),
    ],
)
def test_a_users_bad_line_is_named_before_a_model_loads(tmp_path, line, message):
    (tmp_path / "ours.txt").write_text(f"# Our terms\n\n{line}")
    with pytest.raises(MotjusteError, match=message):
        Suggester.load(thesaurus=tmp_path / "ours.txt")


@pytest.mark.models
@pytest.mark.parametrize("fast", [False, True])
def test_a_users_entry_outranks_ours(tmp_path, fast):
    (tmp_path / "ours.txt").write_bytes(OURS.replace("\n", "\r\n").encode("utf-16"))
    result = Suggester.load(thesaurus=tmp_path / "ours.txt", fast=fast).suggest(
        "I closed six [tickets]."
    )
    assert result.senses[0].gloss == "report of a fault"
    assert [suggestion.word for suggestion in result.suggestions[:2]] == ["work items", "issues"]


def test_senses_are_ordered_and_one_can_be_chosen(fluent):
    result = fluent.suggest("The [bank] refused the loan.")
    chances = [sense.probability for sense in result.senses]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1, abs=0.05)
    assert ("money" in result.senses[0].gloss, result.suggestions[0].sense) == (
        True,
        result.senses[0].id,
    )
    river = next(sense for sense in result.senses if "river" in sense.gloss)
    chosen = fluent.suggest("The [bank] refused the loan.", sense=river.id)
    assert {suggestion.sense for suggestion in chosen.suggestions} == {river.id}
    assert "shore" in [suggestion.word for suggestion in chosen.suggestions]
    with pytest.raises(MotjusteError, match=r"Choose one of bank\.noun"):
        fluent.suggest("The [bank] refused.", sense="bank.noun.99")


def test_a_word_with_no_entry_has_no_senses(fluent):
    assert fluent.suggest("Stop [doomscrolling] now.").senses == []


def test_the_command_shows_the_gloss_and_sets_the_weak_tail_apart(cli, fluent):
    text = "It was an [easy] question."
    (sense, *_), out = fluent.suggest(text).senses, cli("suggest", text, "-n", 25).out
    assert out.startswith(f"adj: {sense.gloss}; opposite: ")
    assert out.index("simple") < out.index("less likely:")


def test_another_encoder_computes_the_senses_vectors(small_index):
    suggester = Suggester.load(index=small_index)
    glosses = [
        suggester.suggest(text).senses[0].gloss
        for text in ("We fished from the muddy river [bank].", "The [bank] lent me the money.")
    ]
    assert ("river" in glosses[0], "money" in glosses[1]) == (True, True)
