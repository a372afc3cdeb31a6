import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog.admin.forms import controls, lines
from catalog.core.shapes import MisfitError

TEXT = st.text(st.sampled_from(list('a1 ",:#=\\\n\r\t-[{~é\u2028')), max_size=8)
WORD = TEXT.map(str.strip).filter(bool)
OPTION = st.recursive(
    TEXT, lambda inner: st.lists(inner) | st.dictionaries(WORD, inner), max_leaves=4
)
USE = st.fixed_dictionaries(
    {"op": st.sampled_from(["Conv", "aten.add.Tensor", "my 'op'", "dynamic", "1x1"])},
    optional={"data_type": st.just("f32"), "dynamic": st.just(True)},
)


def through_a_browser(control, value):
    [text] = control.show("field", value)["field"]
    sent = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\r\n")
    return control.read("field", {"field": [sent]})


@pytest.mark.parametrize(
    ("control", "values"),
    [
        (lines.Lines(), st.lists(TEXT)),
        (lines.Arguments(), st.lists(TEXT)),
        (lines.Labels(), st.lists(WORD)),
        (lines.FileContent(), TEXT),
        (lines.Commands(), st.lists(st.lists(TEXT, min_size=1), min_size=2)),
        (controls.Pairs(), st.dictionaries(WORD, OPTION)),
        (controls.Ops(), st.lists(USE.map(lambda use: use | {"count": "3"}))),
    ],
)
@settings(max_examples=150)
@given(data=st.data())
def test_a_value_comes_back_as_it_was_shown(control, values, data):
    value = data.draw(values)
    assert through_a_browser(control, value) == value


def test_an_option_named_like_an_assignment_stays_one_name():
    assert through_a_browser(controls.Pairs(), {"a=b": "c"}) == {"a=b": "c"}


@pytest.mark.parametrize("flag", ['"a"', '""', r'"\n"', r'"\"\\n\""'])
def test_a_flag_keeps_its_own_quotes(flag):
    assert through_a_browser(lines.Lines(), [flag]) == [flag]


@pytest.mark.parametrize(
    ("control", "text", "value"),
    [
        (lines.Lines(), ' -O3 \n\n"quoted"\n--a=b c', ["-O3", '"quoted"', "--a=b c"]),
        (lines.Arguments(), '--a=b c\n"--cflags=-O3 -g"', ["--a=b c", "--cflags=-O3 -g"]),
        (lines.Command(), '"my cc"\nmy file', ["my cc", "my file"]),
        (controls.Numbers(), "0,2; 4-6", ["0", "2", "4", "5", "6"]),
        (lines.Runner(), "linux", "linux"),
        (lines.Runner(), "android, usb\nlab", ["android", "usb", "lab"]),
        (lines.Commands(), "cc\n-O3\n \n\nstrip", [["cc", "-O3"], ["strip"]]),
        (controls.Pairs(), "abi: no\nlevel: 1.10", {"abi": "no", "level": "1.10"}),
        (controls.Pairs(), "A=1\nB=x: #y", {"A": "1", "B": "x: #y"}),
        (
            controls.Ops(),
            "Relu\nConv f32 2",
            [{"op": "Relu"}, {"op": "Conv", "count": "2", "data_type": "f32"}],
        ),
    ],
)
def test_text_is_read_as_people_type_it(control, text, value):
    assert control.to_value(text) == value


@pytest.mark.parametrize(
    ("control", "text", "cause"),
    [
        (lines.Arguments(), "-g\n--level=3 --fast", "would be a single argument"),
        (lines.Arguments(), "--cpu znver3", "would be a single argument"),
        (lines.Commands(), "cc\n\npython bench.py", "'python bench.py' would be a single"),
        (controls.Pairs(), "a: 1\na: 2", "Line 2"),
        (controls.Pairs(), "a: [1", "not YAML"),
        (controls.Ops(), "Conv Relu Add", "is not like"),
        (controls.Ops(), "'Conv", "is not like"),
    ],
)
def test_text_that_spells_no_value_is_refused(control, text, cause):
    with pytest.raises(MisfitError, match=cause):
        control.to_value(text)
