"""What is valid in the catalog, but probably a mistake."""

from dataclasses import asdict

from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.api.filtering import SNAPSHOT, catalog_of
from benchmarks.findings import CODES, findings
from catalog.api.documents import SECTION
from catalog.api.operations import PAGING, Parameter, operation
from catalog.api.schemas import TEXT, one_of, page_of, record
from catalog.api.views import View
from catalog.core import shapes

_FINDING = record("Finding", code=one_of(*CODES), message=TEXT, kind=SECTION, id=TEXT, name=TEXT)
_IGNORE = Parameter("Leave out findings of this kind.", shapes.Choice(*CODES), repeated=True)


class Check(View):
    @operation(query={"ignore": _IGNORE, **SNAPSHOT, **PAGING}, reply=page_of(_FINDING))
    def get(self, request: Request) -> Response:
        """List the findings of `check_catalog`, the most pressing first."""
        ignored = self.query.get("ignore", ())
        found = [item for item in findings(catalog_of(self.query)) if item.code not in ignored]
        return self.paged(found, asdict)
