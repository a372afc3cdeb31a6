"""Controls as HTML. Inputs need no template, which for a suite's thousands would be too slow."""

from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join

from catalog.admin.forms.controls import Bound, Checkbox, Select

_FIELD = '<div class="field {}"><label for="id_{}" class="{}">{}</label><div>{}{}</div></div>'
_MAX_ROWS = 16


def html(field: Bound) -> str:
    control = field.control
    if control.template:
        return render_to_string(control.template, {"field": field})
    said, needed = notes(field), "needed" if control.required else ""
    attributes = {
        "name": field.name,
        "id": f"id_{field.name}",
        "aria-describedby": said and f"notes_{field.name}",
        "aria-required": control.required and "true",
        "aria-invalid": field.errors and "true",
        "data-suggestions": control.suggestions,
    }
    given = format_html_join(" ", '{}="{}"', (pair for pair in attributes.items() if pair[1]))
    widget = _input(field, given)
    return format_html(_FIELD, control.widget, field.name, needed, control.label, widget, said)


def notes(field: Bound) -> str:
    """The problems and the help that stand below a control."""
    control = field.control
    if not (field.errors or control.help or control.hint):
        return ""
    return format_html(
        '<div id="notes_{}">{}<p class="about">{} {} {}</p></div>',
        field.name,
        format_html_join("", '<p class="problem">{}</p>', zip(field.errors)),
        control.help,
        control.hint,
        control.add_url
        and format_html('<a href="{}" target="_blank">Add a term</a>', control.add_url),
    )


def _input(field: Bound, attributes: str) -> str:
    control, text = field.control, field.text
    if isinstance(control, Checkbox):
        box = '<input type="hidden" name="{}"><input type="checkbox" {} {}>'
        return format_html(box, field.name, attributes, "checked" if text else "")
    if isinstance(control, Select):
        choices = (("selected" if choice == text else "", choice) for choice in control.choices)
        options = format_html_join("", "<option {}>{}</option>", choices)
        return format_html(
            '<select {}><option value="">none</option>{}</select>', attributes, options
        )
    if control.widget == "line":
        return format_html('<input type="text" spellcheck="false" {} value="{}">', attributes, text)
    # Browsers drop the line break that follows the tag, so the text may start with its own.
    area = '<textarea rows="{}" spellcheck="false" autocapitalize="off" {}>\n{}</textarea>'
    return format_html(area, min(text.count("\n") + 2, _MAX_ROWS), attributes, text)
