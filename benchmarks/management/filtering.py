"""The matrix's filters as a command's options. Only these can name files."""

from argparse import Action, ArgumentError, ArgumentParser, Namespace
from collections.abc import Callable, Collection, Mapping
from typing import Any

from benchmarks.filters import FILTERS, SWITCHES, Filters, selected_catalog
from benchmarks.snapshots.versions import LocalFile, file_or_name
from catalog.core.frozen import Catalog

_METAVARS = {"run": "ID", "shard": "I/N", "job": "SHARE", "pin": "DIGEST"}


class Once(Action):
    """By default a repeated option drops its first value without a word."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, option_string: Any = None
    ) -> None:
        if getattr(namespace, self.dest) is not None:
            raise ArgumentError(self, "give it only once")
        setattr(namespace, self.dest, values)


def add_catalog_arguments(parser: ArgumentParser) -> None:
    """For a command that reads the catalog but takes no filters. `catalog_in` reads them."""
    group = parser.add_argument_group("what to read", "Default: the live catalog.")
    group.add_argument(
        "--catalog", action=Once, metavar="FILE", help="Read this file, with no database."
    )
    group.add_argument("--snapshot", action=Once, metavar="NAME", help=FILTERS["snapshot"])


def add_filter_arguments(parser: ArgumentParser, names: Collection[str] = FILTERS) -> None:
    add_catalog_arguments(parser)
    group = parser.add_argument_group("filters", "Each that names an entry or run may be repeated.")
    for name, help_text in FILTERS.items():
        flag, metavar = name.replace("_", "-"), _METAVARS.get(name, "NAME")
        if name in names and name in SWITCHES:
            group.add_argument(f"--{flag}", action="store_true", help=help_text)
        elif name in names and name != "snapshot":
            help_text = help_text.replace("this snapshot", "this snapshot or catalog file")
            group.add_argument(f"--{flag}", action="append", metavar=metavar, help=help_text)


def catalog_in(options: Mapping[str, Any]) -> Catalog:
    """The catalog that a command's `--catalog` or `--snapshot` names, or else the live one."""
    return selected_catalog(filters_in(options))


def filters_in(options: Mapping[str, Any]) -> Filters:
    """The filters among a command's options. Only these can name files: never pass a request's."""
    readers: dict[str, Callable[[str], str]] = {"catalog": LocalFile, "since": file_or_name}
    filters = {}
    for name in (*FILTERS, "catalog"):
        if (value := options.get(name)) not in (None, False):
            values = value if isinstance(value, list | tuple) else [value]
            filters[name] = list(map(readers.get(name, str), values))
    return filters
