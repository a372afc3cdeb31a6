"""Submitting the admin's forms without a browser, as one would."""

from bs4 import BeautifulSoup


class Page:
    """A reply, with its redirects followed."""

    def __init__(self, client, response):
        assert response.status_code == 200, response.content
        self.client, self.url = client, response.wsgi_request.get_full_path()
        self.html = BeautifulSoup(response.content, "html.parser").select_one("main")
        for template in self.html.select("template"):
            template.decompose()

    @classmethod
    def at(cls, client, url, **query):
        return cls(client, client.get(url, query or None, follow=True))

    @property
    def text(self):
        return " ".join(self.html.get_text(" ").split())

    def texts(self, selector):
        return [" ".join(found.get_text().split()) for found in self.html.select(selector)]

    def value(self, name):
        return _sent(self.html.find(id=f"id_{name}"))

    def problem(self, name):
        return " ".join(self.texts(f'[id="notes_{name}"] .problem'))

    def press(self, label, typed=()):
        """Send the form of the first button with this label, with `typed` over its inputs."""
        button = next(b for b in self.html.select("button") if b.get_text().strip() == label)
        form, data = button.find_parent("form"), {}
        for field in [*form.select("input[name], textarea[name], select[name]"), button]:
            if field.get("name") and (value := _sent(field)) is not None:
                data.setdefault(field["name"], []).append(value)
        url = form.get("action") or self.url
        return Page(self.client, self.client.post(url, data | dict(typed), follow=True))


def _sent(field):
    if field.name == "textarea":
        return field.get_text().removeprefix("\n").replace("\n", "\r\n")
    if field.name == "select":
        option = field.find(selected=True) or field.option
        return option.get("value", option.get_text())
    if field.get("type") == "checkbox":
        return field.get("value", "on") if field.has_attr("checked") else None
    return field.get("value", "")
