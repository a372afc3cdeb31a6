from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from catalog import commands
from catalog.editing import notes
from catalog.ops.inspection import describe, read_model
from catalog.ops.saving import save_ops
from catalog.ops.text import model_lines
from catalog.store import Author


class Command(commands.Command):
    help = "List the ops, inputs and data types of an ONNX, TFLite or .pt2 file. Runs none of it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--save", metavar="MODEL", help="Make these the ops of this model.")
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        path = Path(options["file"])
        with path.open("rb") as file:
            graph = read_model(file, str(path))
        if options["save"] is not None:
            author = Author.at_terminal(notes.read_ops(path.name))
            self.tell(save_ops(options["save"], graph, author).summary())
        if options["json"]:
            self.write_json(describe(graph))
        else:
            self.stdout.write("\n".join(model_lines(describe(graph))))
