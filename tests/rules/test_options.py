import pytest

from arcade.errors import BadInputError
from arcade.rules.options import Number
from tests.support.games import chase, race

SPAN = Number("max_span", 2, 2000, "")


@pytest.mark.parametrize(("text", "number"), [("2", 2), (" 07 ", 7), ("+9", 9), ("2,000", 2000)])
def test_numbers_as_people_type_them(text, number):
    assert SPAN.parse(text) == number


@pytest.mark.parametrize("text", ["", "1", "2001", "-3", "2.5", "1,5", "²", "ten"])
def test_a_bad_number_is_named_with_its_range(text):
    with pytest.raises(BadInputError) as error:
        SPAN.parse(text)
    assert str(error.value) == f"max span must be a whole number from 2 to 2,000, not '{text}'"


def test_a_bad_choice_is_named_with_the_good_ones():
    with pytest.raises(BadInputError, match=r"^play must be runner, chaser or both, not 'judge'$"):
        chase("judge")
    with pytest.raises(BadInputError, match=r"^ride must be false or true, not '1'$"):
        race(ride=1)


def test_an_option_that_is_not_given_has_its_default():
    span = SPAN._replace(default=9)
    assert (span.of({}), span.of({"max_span": 5})) == (9, 5)
