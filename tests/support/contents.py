"""An installation with something in every table, and all that it gives back.

`fill` and `exports` use the database of their process. `within` runs either in a Site.
"""

import io
import json

from django.contrib.auth.models import Group, User
from django.core.management import call_command

from benchgrid.models import Token
from benchmarks.results.durations import update_durations
from benchmarks.snapshots.past import take
from catalog.core.entries import Device, Model
from catalog.core.packing import unpack, unpack_entry
from catalog.models import Change, Origin
from tests.support.catalogs import TESTER, edit_stored, entry, small, stored
from tests.support.results import measured, record, stored_runs

PASSWORD = "a long and odd phrase"
AWKWARD = "tab\t, line\n, \\N, %s, 'Pièce' and 图 🙂"


def within(site, function):
    code = f"import json, {function.__module__} as m; print(json.dumps(m.{function.__name__}()))"
    return json.loads(site.run("shell", "--no-imports", "--command", code).stdout)


def of_every_kind():
    document = small()
    document["models"][0] |= {
        "description": AWKWARD,
        "options": {"zeta": ["1.10", {"b": "NO"}], "a": "010"},
        "ops": {"Conv": 2},
    }
    document["suites"][0]["blocks"] += [
        {"models": ["vision"], "import_configs": ["plain"], "compile_configs": ["fast"]}
        | {"devices": ["server"], "inputs": ["zeros"], "axes": {"cache": ["*"]}}
    ]
    return document | {
        "op_capabilities": [{"backend": "kiln/gpu", "version": "1.10", "op": "Conv"}],
        "import_configs": [entry("plain", format="onnx")],
        "inputs": [entry("zeros", flags=["--fill=0"])],
        "axes": [{"name": "cache", "position": 4, "default": "warm", "values": [entry("cold")]}],
        "rules": [
            {"name": "noisy", "match": {"devices": ["server"]}, "reason": "A shared machine."}
            | {"threshold_percent": 7.1, "extra_flags": ["--repeat=3"]}
        ],
    }


def fill():
    call_command("init", "--empty", stderr=io.StringIO())
    stored(of_every_kind())
    take("first", "tester", AWKWARD)
    for hour, commit in enumerate(("base", "head")):
        failed, *others = stored_runs()
        results = [measured(run, 0.1 + hour, hour=hour, duration_seconds=1 / 3) for run in others]
        record([*results, measured(failed, None, hour=hour, log=f"\0{AWKWARD}")], commit)
    update_durations(TESTER)
    edit_stored(Device, "phone", retired=True)
    edit_stored(Model, "speech", name="Sprache")
    take("second", "tester")
    user = User.objects.create_user("ada", password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name="editors"))
    return Token(name="sync", scope="write", user=user).issue()


def printed(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()), stderr=io.StringIO())
    return output.getvalue()


def exports():
    changes = Change.objects.order_by("pk").select_related("revision")
    return {
        "catalog": printed("export_catalog"),
        "matrix": printed("export_matrix"),
        "matrix of the first snapshot": printed("export_matrix", "--snapshot", "first"),
        "snapshots": printed("snapshot", "--list", "--json"),
        "results": printed("export_results"),
        "history": [
            f"{c.revision.time} {c.revision.actor} {unpack_entry(c.section, c.after).name}"
            for c in changes
        ],
        "origins": {item.name: len(unpack(item.entries)) for item in Origin.objects.all()},
        "users": [
            f"{user} {user.password} {user.groups.get()} {user.has_perm('benchgrid.write')}"
            for user in User.objects.order_by("pk")
        ],
        "tokens": [f"{t} {t.digest} {t.scope} {t.user} {t.state}" for t in Token.objects.all()],
    }
