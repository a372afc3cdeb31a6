"""The starter catalog. `toolchains/` holds the built-ins; the files here add demo entries."""

from pathlib import Path

from catalog import store
from catalog.files.source import Source
from catalog.importing import import_files


def starter_sources() -> list[Source]:
    folder = Path(__file__).parent
    paths = [*sorted(folder.glob("toolchains/*.yaml")), *sorted(folder.glob("*.yaml"))]
    return [Source.at(path) for path in paths]


def load_starter() -> store.Outcome:
    return import_files(starter_sources(), store.Author.at_terminal("The starter catalog"))
