import pytest

from catalog.core.problems import BenchgridError
from catalog.files.source import Source
from catalog.files.syntax import parse

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(35))


def test_scalars_stay_the_text_that_was_typed():
    typed = b"a: [no, 1.10, 010, 2024-01-02, 'null', null]"
    assert parse(Source("c.yaml", typed)) == {
        "a": ["no", "1.10", "010", "2024-01-02", "null", None]
    }
    assert parse(Source("c.json", b'{"a": [1.10, 10]}')) == {"a": ["1.10", "10"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_windows_encodings_and_line_ends_give_the_same(encoding):
    assert parse(Source("c.yaml", "a: Pièce\r\nb: x\r\n".encode(encoding))) == {
        "a": "Pièce",
        "b": "x",
    }


def test_a_comma_that_plainly_ends_a_flag_separates():
    typed = b"[--a=1,--b=2, c,d, '--e=3,4',f]"
    assert parse(Source("c.yaml", typed)) == ["--a=1", "--b=2", "c", "d", "--e=3,4", "f"]


def test_a_map_s_own_keys_win_over_merged_ones():
    data = parse(Source("c.yaml", b"a: &a {x: 1, y: 1}\nb: {x: 2, <<: *a}\nc: {<<: *a, y: 3}"))
    assert (data["b"], data["c"]) == ({"x": "2", "y": "1"}, {"x": "1", "y": "3"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.yaml", "a: 1\na: 2", "c.yaml:2: 'a' is given twice, first on line 1"),
        ("c.json", '{"a": 1, "a": 2}', "'a' is given twice"),
        ("c.yaml", "a:\n\t- b", "c.yaml:2: .*not tabs"),
        ("c.yaml", "a: [*]", "Put quotes around"),
        ("c.yaml", "a: Bug: slow", "Put quotes around text that holds ': '"),
        ("c.yaml", "a: [--cpu=+avx,+fma]", r"c.yaml:1: --cpu=\+avx,\+fma may be one argument"),
        ("c.yaml", "a: 1\n---\nb: 2", "second YAML document"),
        ("c.yaml", "a: !!python/name:os.system", "tags"),
        ("c.yaml", "a: &a [*a]", "no anchor"),
        ("c.yaml", "a: \0", "not a text file"),
        ("c.json", '{"a":\n}', "c.json:2: not JSON"),
        pytest.param("c.yaml", BOMB, "aliases expand past", id="aliases"),
        pytest.param("c.yaml", "[" * 100 + "]" * 100, "nested deeper", id="deep YAML"),
        pytest.param("c.json", "[" * 100_000, "nested too deeply", id="deep JSON"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(name, content, message):
    with pytest.raises(BenchgridError, match=message):
        parse(Source(name, content.encode()))


@pytest.mark.parametrize(
    ("name", "text", "hint"),
    [
        ("a.yaml", "```yaml\nname: a\n```\n", "Remove the ``` lines"),
        ("a.yaml", "version:\N{NO-BREAK SPACE}1\nname: a\n", "no-break space"),
        ("a.json", '{\n"name": "a",\n}', "Remove the comma|trailing comma"),
        ("a.json", '// Ours\n{"name": "a"}', "JSON has no comments"),
        ("a.json", "{“name”: 1}", "straight quotes"),
    ],
)
def test_a_common_slip_is_named(name, text, hint):
    with pytest.raises(BenchgridError, match=hint):
        parse(Source(name, text.encode()))
