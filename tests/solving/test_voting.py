import numpy as np
import pytest

from wordsums.expression import answer_of, format_equation, parse_equation
from wordsums.solving.candidates import Candidate, Proposal
from wordsums.solving.voting import RULES, Voter, match_by_value, vote
from wordsums.text import read
from wordsums.text.alignment import align
from wordsums.text.asked import asked_for

TEXT = "Ann has 11 bags. Each has 13 red and 17 blue beads. How many beads are there?"
REORDERED = "There are 17 blue and 13 red beads in each of 11 bags. How many beads are there?"
PADDED = f"Ann is 9 years old. {TEXT}"
RIGHT, WRONG, OTHER = "x = 11 * (13 + 17)", "x = 13 + 17", "x = 11 * 13"


def proposal(beliefs, text=TEXT, meaning=None):
    reading = read(text)
    equations = {align(parse_equation(written), reading): share for written, share in beliefs.items()}
    candidates = [Candidate(answer_of(equation), equation, {}, share) for equation, share in equations.items()]
    return Proposal(reading, asked_for(reading), candidates, {}, meaning and np.array(meaning))


def voter(beliefs, text=REORDERED, meaning=None):
    return Voter("given", proposal(beliefs, text, meaning), match_by_value(read(text), read(TEXT)))


def winner(original, voters, rule):
    return format_equation(vote(original, voters, rule).winner.equation)


def test_majority_counts_heads_and_probability_counts_belief():
    original, voters = proposal({RIGHT: 0.95, WRONG: 0.05}), [voter({WRONG: 0.55, RIGHT: 0.45})] * 2
    assert winner(original, voters, "majority") == WRONG
    assert winner(original, voters, "probability") == RIGHT


def test_probability_can_elect_everyone_s_second_choice():
    ballot = vote(proposal({WRONG: 0.6, RIGHT: 0.4}), [voter({OTHER: 0.6, RIGHT: 0.4})], "probability")
    assert (ballot.winner.answer.number, ballot.agreement, ballot.belief) == (330, 0, pytest.approx(0.4))


def test_similarity_discounts_wordings_that_have_drifted():
    original = proposal({RIGHT: 1}, meaning=[2, 0])
    voters = [voter({WRONG: 1}, meaning=meaning) for meaning in ([3, 4], [0, 1], [-1, 0])]
    ballot = vote(original, voters, "similarity")
    assert [cast.weight for cast in ballot.votes] == pytest.approx([1, 0.6, 0, 0])
    assert (ballot.winner.answer.number, winner(original, voters, "majority")) == (330, WRONG)


def test_similarity_without_meanings_is_the_majority():
    assert winner(proposal({RIGHT: 1}), [voter({WRONG: 0.6})] * 2, "similarity") == WRONG


@pytest.mark.parametrize("rule", RULES)
def test_a_tie_goes_to_more_belief_and_then_to_the_first_proposed(rule):
    assert winner(proposal({WRONG: 0.6, RIGHT: 0.4}), [voter({RIGHT: 0.9, WRONG: 0.1})], rule) == RIGHT
    assert winner(proposal({WRONG: 1}), [voter({RIGHT: 1})], rule) == WRONG


@pytest.mark.parametrize("rule", RULES)
def test_an_added_number_cannot_win_even_if_it_is_a_listed_constant(rule):
    ballot = vote(proposal({RIGHT: 0.1}), [voter({"9 * 11": 1}, PADDED)] * 5, rule)
    assert ballot.winner.answer.number == 330
    assert [(cast.equation, cast.weight, cast.is_for_winner) for cast in ballot.votes[1:]] == [(None, 0, False)] * 5


@pytest.mark.parametrize("rule", RULES)
def test_a_voter_misled_by_an_added_number_gives_its_next_choice(rule):
    assert winner(proposal({WRONG: 0.5}), [voter({"9 * 11": 0.6, RIGHT: 0.4}, PADDED)] * 2, rule) == RIGHT


@pytest.mark.parametrize("rule", RULES)
def test_algebraically_equal_equations_are_one_candidate(rule):
    forms = (RIGHT, "17 * 11 + 11 * 13", "x / 11 = 17 + 13")
    ballot = vote(proposal({WRONG: 1}), [voter({WRONG: 1}), *(voter({form: 1}) for form in forms)], rule)
    assert [cast.is_for_winner for cast in ballot.votes] == [False, False, True, True, True]
    assert (ballot.winner.answer.number, ballot.agreement) == (330, 0.6)


def test_equations_that_agree_only_in_value_do_not_pool():
    text = "Ann has 22 beads, Bo has 11 and Cy has 33. How many more has Ann than Bo?"
    voters = [Voter("given", proposal({form: 0.5}, text), range(3)) for form in ("33 - 22", "11")]
    assert winner(proposal({"22 + 11": 0.9}, text), voters, "majority") == "x = 22 + 11"


def test_a_variant_s_winning_equation_points_at_the_original_s_quantities():
    ballot = vote(proposal({WRONG: 1}), [voter({RIGHT: 1})] * 2, "majority")
    assert [(number.value, number.index) for number in ballot.winner.equation.numbers] == [(11, 0), (13, 1), (17, 2)]


def test_match_by_value():
    assert match_by_value(read(f"Ann is 9. {REORDERED}"), read(TEXT)) == (None, 2, 1, 0)
