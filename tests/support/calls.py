"""Commands run in the test's own process, which is quicker than `site.run`."""

import io

import orjson
from django.core.management import call_command


def call(*arguments):
    """What the command writes to standard output. A failure raises CommandError."""
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def call_json(*arguments):
    return orjson.loads(call(*arguments, "--json"))
