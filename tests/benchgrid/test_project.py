import pytest
from django.core.management import call_command


@pytest.mark.django_db
def test_no_migration_is_missing():
    call_command("makemigrations", "benchgrid", "benchmarks", "catalog", check=True, dry_run=True)


def test_system_checks_pass():
    call_command("check", fail_level="WARNING")
