"""The options of a command that writes a report for people, for programs or for a pull request."""

from argparse import ArgumentParser

from benchmarks.markup import REPORT_FORMATS


def add_format_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=REPORT_FORMATS, default="text", type=str.lower)
    for name, reader in (("json", "programs"), ("markdown", "a pull request")):
        help_text = f"Short for --format {name}, for {reader}."
        parser.add_argument(
            f"--{name}", dest="format", action="store_const", const=name, help=help_text
        )
