from django.db import migrations


def leave_room(apps, schema_editor):
    """Every import rewrites its series. A row whose page has room for that touches no index."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE benchmarks_series SET (fillfactor = 45)")


class Migration(migrations.Migration):
    dependencies = [("benchmarks", "0002_results")]

    operations = [migrations.RunPython(leave_room, migrations.RunPython.noop)]
