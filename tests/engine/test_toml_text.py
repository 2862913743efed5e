"""TOML as people type it: the line of each key, the limits, and the words for each fault."""

import pytest

from arcade.engine.stage import Fields
from arcade.engine.toml_text import TomlText, with_plain_line_ends, without_comments
from arcade.errors import BadInputError

NESTED = """top = '''
two lines'''  # [not] = a table
"quoted".part = [
  [1,
   2],
  { inner = 3,
    other = [] },
]
[table.'sub']
key = 4
[[list]]
key = 5
[[list]]

key = 6
[[list]]
[last]
"""


def refusal_of(text):
    with pytest.raises(BadInputError) as error:
        TomlText(text)
    return str(error.value)


def test_every_key_heading_and_item_has_its_line():
    assert TomlText(NESTED).key_lines == {
        ("top",): 1,
        ("quoted",): 3,
        ("quoted", "part"): 3,
        ("quoted", "part", 0): 4,
        ("quoted", "part", 0, 0): 4,
        ("quoted", "part", 0, 1): 5,
        ("quoted", "part", 1): 6,
        ("quoted", "part", 1, "inner"): 6,
        ("quoted", "part", 1, "other"): 7,
        ("table",): 9,
        ("table", "sub"): 9,
        ("table", "sub", "key"): 10,
        ("list",): 11,
        ("list", 0): 11,
        ("list", 0, "key"): 12,
        ("list", 1): 13,
        ("list", 1, "key"): 15,
        ("list", 2): 16,
        ("last",): 17,
    }


def test_a_missing_key_has_the_line_of_its_table():
    source = TomlText(NESTED)
    assert [source.line_of(path) for path in [("list", 1, "gone", "too"), ("list", 1, "gone"), ("gone",)]] == [
        13,
        13,
        None,
    ]


def test_loose_spelling_is_forgiven_except_in_strings_and_comments():
    source = TomlText('A\xa0=\xa0TRUE # B = C\r\nb = "X = Y\xa0"\rc = 0XF')
    assert source.text == 'A = true # B = C\nb = "X = Y\xa0"\nc = 0xf'
    assert with_plain_line_ends("a\r\nb\rc\n") == "a\nb\nc\n"


def test_comments_go_with_their_lines_and_their_spaces():
    assert without_comments('# one\r\na = "#"  # two\n  # three\nb = 1') == 'a = "#"\nb = 1'


@pytest.mark.parametrize(
    ("largest", "too_large", "message"),
    [
        ("a = " + "[" * 7 + "1" + "]" * 7, "a = " + "[" * 8 + "1" + "]" * 8, "line 1: it is nested more than 8 deep"),
        ("a = [[]]\nb = " + "[" * 8 + "]" * 8, "a = [{}]\nb = " + "{" * 9, "line 2: it is nested more than 8 deep"),
        ("a.b.c = 1", "a.b.c.d = 1", "line 1: it is nested too deeply: a dotted key may have 3 parts"),
    ],
)
def test_a_text_may_reach_each_limit_but_not_pass_it(largest, too_large, message):
    assert TomlText(largest).values
    assert refusal_of(too_large) == message


def test_comments_and_line_ends_do_not_count_towards_the_limit_on_marks():
    assert "not valid TOML" in refusal_of("# none\n" + "=" * 5000)
    assert refusal_of("# none\n" + "=" * 5001) == "line 2: it has over 5,000 keys, values and marks"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('b = "open\nc = 1', "the quotes that open here are never closed"),
        ('b = "a \u201cword\u201d here\nc = 1', "the quotes that open here are never closed"),
        (
            'b = "\u201cword\u201d \nc = 1',
            "'\u201d' (right double quotation mark) cannot end a text; type a straight quote, \"",
        ),
        (
            "b = \u201cword\u201d",
            "'\u201c' (left double quotation mark) cannot begin a text; type a straight quote, \"",
        ),
        ("b = \u20132", "'\u2013' (en dash) is no minus sign here; type -"),
        ("b = 1;", "';' can stand only inside quotes"),
        ("B = word\nc = ;", "Unexpected character: 'w'; text goes in quotes"),
        ("b = [Word]", "Unexpected character: 'W'; text goes in quotes"),
        ("b = G......", "Unexpected character: 'g'; text goes in quotes"),
        ("bb = = 1\nc = 1\nd = 1", "Unexpected character: '='"),
        ("b =\nc = 1", "the line ends too soon"),
        ("b", "the text ends too soon"),
    ],
)
def test_a_fault_is_told_with_its_line_in_plain_words(text, cause):
    assert refusal_of(f"a = 1 # \u2028\n\n{text}") == f"line 3: not valid TOML: {cause}"


def test_a_repeated_key_and_half_a_character_are_placed():
    assert refusal_of("[t.u]\na = 1\nb = 2\nb = 3\n\nc = 4") == "line 4: 'b' is given twice"
    assert refusal_of("\n\n# \udc00\n\n") == "line 3: U+DC00 is only half of a character"


def test_an_item_that_is_no_table_is_refused_on_its_own_line():
    with pytest.raises(BadInputError, match=r"^line 3: planet 2 must be a table of keys and values$"):
        Fields.parse("planet = [\n{},\n7]").tables("planet", 1, 2)


def test_a_key_may_be_200_characters_long():
    Fields.parse(f"[table]\n{'k' * 200} = 1").refuse_long_keys()
    with pytest.raises(BadInputError, match=r"^line 2: the name 'k+\.\.\.' is over 200 characters long$"):
        Fields.parse(f"[table]\n{'k' * 201} = 1").refuse_long_keys()
