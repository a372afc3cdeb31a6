"""Composite IDs, of keys or of entries by name."""

from typing import Annotated, Any

import msgspec
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.matrix.ids import checked_composite_id
from benchmarks.questions.components import ComponentIds
from catalog import store
from catalog.api.bodies import body_schema, check_batch, one_or_many, read_body
from catalog.api.operations import operation
from catalog.api.schemas import TEXT, either, nullable, record
from catalog.api.views import View
from catalog.core.problems import BenchgridError, InvalidError, Problem
from catalog.permissions import Scope

Name = Annotated[str, msgspec.Meta(min_length=1)]


class Keys(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    """Keys to hash, exactly as given."""

    keys: Annotated[list[str], msgspec.Meta(min_length=1)]


class Components(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    """Entries by name, alias or key. A stage that is left out counts as the transparent key."""

    model: Name
    import_config: Name | None = None
    compile_config: Name | None = None
    execution_config: Name | None = None
    device: Name | None = None
    input: Name | None = None
    axes: dict[str, str] | None = None


_IDS = either(
    record("CompositeId", id=TEXT),
    record(
        "ComponentIds",
        imported_model_id=TEXT,
        module_id=TEXT,
        id=nullable(TEXT) | {"description": "The run's ID. Without a device there is none."},
    ),
)


class CompositeIds(View):
    post_scope = Scope.READ

    @operation(
        body=one_or_many(either(body_schema(Keys), body_schema(Components))),
        reply=one_or_many(_IDS),
    )
    def post(self, request: Request) -> Response:
        """Compute IDs from keys, from components by name, or from a list of either.

        Nothing is written, and the run need not be in any suite. A read token may call this.
        """
        body: Any = request.data
        named = ComponentIds(store.current())
        if not isinstance(body, list):
            return Response(_ids(named, body))
        check_batch(body)
        answers = []
        try:
            for item in body:
                answers.append(_ids(named, item))
        except BenchgridError as error:
            raise InvalidError([Problem(str(error), f"[{len(answers)}]")]) from None
        return Response(answers)


def _ids(named: ComponentIds, item: Any) -> dict[str, Any]:
    if isinstance(item, dict) and "keys" in item:
        return {"id": checked_composite_id(read_body(item, Keys).keys)}
    read_body(item, Components)
    return named.of(item)
