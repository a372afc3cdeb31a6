"""Which control types a field, by its shape."""

from django.utils.text import capfirst

from catalog.admin.forms import controls, groups, lines
from catalog.admin.forms.controls import Control
from catalog.admin.pages import kind_url
from catalog.admin.suggestions import suggestions_url
from catalog.core import references, shapes
from catalog.core.entries import Axis, Block, Entry, Match, Report, Stage, Term
from catalog.core.frozen import Catalog
from catalog.core.shapes import Field, Shape, fields_of
from catalog.models import column_of

# The help of an entry's own fields is on its table's columns.
_HELP: dict[tuple[type, str], str] = {
    (Stage, "env"): "Environment variables. PWD sets the folder where the commands start.",
    (Stage, "files"): "Written before the commands run.",
    (Report, "path"): "The file that the run stage writes.",
    (Report, "metrics"): "For the format json: where each metric stands in the file.",
    (Block, "import_configs"): "By name, at most one for each format.",
    (Match, "options"): "The values that an option of the run's configs may have.",
}
_LABELS = {"env": "environment"}

# Lists of text, whose shapes do not tell them apart.
_BY_NAME: dict[str, type[Control]] = {
    "flags": lines.Arguments,
    "extra_flags": lines.Arguments,
    "version_command": lines.Command,
    "probe_command": lines.Command,
    "data_types": lines.Labels,
}
# The first that fits is taken.
_PLAIN: tuple[tuple[type[Shape], type[Control]], ...] = (
    (shapes.Boolean, controls.Checkbox),
    (shapes.Prose, controls.Passage),
    (shapes.Runner, lines.Runner),
    (shapes.Commands, lines.Commands),
    (shapes.OpList, controls.Ops),
    (shapes.ListOf, lines.Lines),
    (shapes.MapOf, controls.Pairs),
    (shapes.Shape, Control),
)


def controls_of(record: type, catalog: Catalog) -> dict[str, Control]:
    """A control for each field of an entry, or of a record within one."""
    chosen = {}
    for name, field in fields_of(record).items():
        control = chosen[name] = _control(record, field, catalog)
        control.label, control.required = label_of(record, field), field.required
        if issubclass(record, Entry):
            control.help = column_of(record, field).help_text
        else:
            control.help = _HELP.get((record, name), "")
    return chosen


def label_of(record: type, field: Field) -> str:
    if issubclass(record, Entry):
        return str(capfirst(column_of(record, field).verbose_name))
    return _LABELS.get(field.name, field.name).replace("_", " ").capitalize()


def _control(record: type, field: Field, catalog: Catalog) -> Control:
    match shape := field.shape:
        case references.Ref():
            return Control(suggestions=suggestions_url(shape), add_url=_add_url(shape))
        case references.RefList():
            return lines.Picker(
                suggestions=suggestions_url(shape.item), add_url=_add_url(shape.item)
            )
        case references.AxisSelectors():
            return _axes(shape, catalog)
        case shapes.Choice():
            return controls.Select(choices=shape.choices)
        case shapes.StageOf():
            return groups.Stage(parts=controls_of(shape.record, catalog))
        case shapes.RecordOf():
            parts = controls_of(shape.record, catalog)
            for part in parts.values():
                part.required = False  # The record as a whole may be left out.
            return (groups.Group if shape.record is Match else groups.Folding)(parts=parts)
        case shapes.ListOf(item=shapes.RecordOf() as item) if not isinstance(shape, shapes.OpList):
            row = groups.Group(label=item.record.__name__, parts=controls_of(item.record, catalog))
            return groups.Rows(row=row, ordered=True)
        case shapes.ListOf(item=shapes.Integer()):
            return controls.Numbers()
        case shapes.MapOf(key=shapes.FileName()):
            parts = {
                "name": Control(label="Name"),
                "content": lines.FileContent(label="Content"),
            }
            return groups.Files(row=groups.Group(label="File", parts=parts))
    if field.name == "tags":
        return lines.Tags(suggestions=suggestions_url(references.Ref(record), only="tags"))
    if field.name in _BY_NAME:
        return _BY_NAME[field.name]()
    return next(control for fitting, control in _PLAIN if isinstance(shape, fitting))()


def _add_url(ref: references.Ref) -> str:
    if ref.kind is not Term or not ref.scope:
        return ""
    return f"{kind_url(Term, 'add')}?vocabulary={ref.scope[0]}"


def _axes(shape: references.AxisSelectors, catalog: Catalog) -> Control:
    axes = catalog.all(Axis)
    parts: dict[str, Control] = {
        axis.id: lines.Picker(
            label=f"Axis {axis.name}{' (retired)' if axis.retired else ''}",
            suggestions=suggestions_url(shape.values_of(axis.id, catalog).item),
        )
        for axis in axes
    }
    return groups.Axes(parts=parts, ids={catalog.reference(axis): axis.id for axis in axes})
