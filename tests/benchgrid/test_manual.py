"""The README and docs/: their links, their command lines, and the first examples that users try."""

import re
import shlex
from urllib.parse import urlsplit

import pytest
from django.core.management import get_commands, load_command_class

from catalog.core.entries import KINDS, Block, Entry, KeyedEntry
from catalog.core.shapes.records import fields_of
from tests.support.site import ROOT

README = ROOT / "README.md"
CATALOG_FILE = ROOT / "docs/catalog-file.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.S | re.M)
WORD = r"""'[^'\n]*'|"[^"\n]*"|[^\s`'|>)#]+"""
COMMAND_LINE = re.compile(rf"(?<![/\w])benchgrid ([a-z_]+(?: +(?:{WORD}))*)")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return FENCED.sub("", page.read_text())


def links(page):
    """The file and the anchor of each relative link."""
    for target in map(urlsplit, re.findall(r"\]\(([^)]+)\)", prose(page))):
        if not target.scheme:
            yield (page.parent / (target.path or page.name)).resolve(), target.fragment


def anchors(page):
    """As GitHub derives them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def command_lines(text):
    """The words after each `benchgrid` that names a command, up to where its line ends."""
    text = re.sub(r"\n +(?=--)", " ", text)  # YAML continues a line by indenting the next.
    for line in COMMAND_LINE.findall(text):
        yield [word for word in shlex.split(line) if word != "$@"]


def parser_of(name):
    parser = load_command_class(get_commands()[name], name).create_parser("benchgrid", name)
    parser.allow_abbrev = False
    return parser


def follow(site, page):
    """Run a page's `benchgrid` lines, and return what each printed."""
    scripts = (text for language, text in FENCED.findall(page.read_text()) if language == "sh")
    return [site.run(*words).stdout for words in command_lines("".join(scripts))]


def stated_runs(page):
    return int(re.search(r"export_matrix .*# .*?(\d+) runs", page.read_text())[1])


@every_page
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), f"{file.name}#{anchor}"


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {file for file, _ in links(README)} <= {README}


@every_page
def test_command_lines_are_accepted(page):
    for name, *arguments in command_lines(page.read_text()):
        parser_of(name).parse_args(arguments)


@every_page
def test_options_named_after_a_command_are_its_own(page):
    for name, rest in re.findall(r"`([a-z_]+) ([^`]*)`", prose(page)):
        if name in get_commands():
            options = {o for action in parser_of(name)._actions for o in action.option_strings}
            assert set(re.findall(r"--[a-z-]+", rest)) <= options, name


def test_every_command_is_listed():
    ours = {n for n, app in get_commands().items() if app in ("benchgrid", "benchmarks", "catalog")}
    listed = set(re.findall(r"`([a-z_]+)", prose(ROOT / "docs/commands.md")))
    assert ours - listed == {"migrate"}  # Django's own, under a lock.


def test_the_readme_works_on_the_starter(site):
    site.run("init")
    _, jobs, resolved, explained = follow(site, README)
    assert len((site.folder / "runs.jsonl").read_text().splitlines()) == stated_runs(README)
    assert jobs.startswith('{"include":[{')
    assert "iree-benchmark-module" in resolved
    assert "acl-f16-needs-armv8.2" in explained


def test_the_example_catalog_gives_the_runs_stated(site):
    _, example = FENCED.search(CATALOG_FILE.read_text()).groups()
    (site.folder / "kiln.yaml").write_text(example)
    *_, runs, commands = follow(site, CATALOG_FILE)
    assert len(runs.splitlines()) == commands.count("kiln-run") == stated_runs(CATALOG_FILE)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.section)
def test_the_table_of_fields_is_complete(kind):
    section = prose(CATALOG_FILE).partition("## Fields")[2]
    shared = set(re.findall(r"`(\w+)`", section.partition("|")[0]))
    keyed, row = re.search(rf"^\| `{kind.section}`( †)? \|(.*)", section, re.M).groups()
    base = KeyedEntry if keyed else Entry
    assert bool(keyed) == issubclass(kind, KeyedEntry)
    assert set(fields_of(base)) <= shared

    own = {name: field for name, field in fields_of(kind).items() if name not in fields_of(base)}
    if "blocks" in own:
        own |= fields_of(Block)
    assert set(own) <= set(re.findall(r"`(\w+)`", row))
    required = {name for name, field in own.items() if field.required}
    assert required == set(re.findall(r"\*\*`(\w+)`\*\*", row))
