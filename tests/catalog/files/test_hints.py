import pytest

from catalog.core.problems import BenchgridError
from catalog.files import syntax
from catalog.files.source import Source


@pytest.mark.parametrize(
    ("name", "text", "hint"),
    [
        ("a.yaml", "```yaml\nname: a\n```\n", "Remove the ``` lines"),
        ("a.yaml", "version:\N{NO-BREAK SPACE}1\nname: a\n", "no-break space"),
        ("a.json", '{\n"name": "a",\n}', "Remove the comma"),
        ("a.json", '// Ours\n{"name": "a"}', "JSON has no comments"),
        ("a.json", "{“name”: 1}", "straight quotes"),
    ],
)
def test_a_common_slip_is_named(name, text, hint):
    with pytest.raises(BenchgridError, match=hint):
        syntax.parse(Source(name, text.encode()))
