"""Checks of the page that a browser shows."""

from axe_playwright_python.base import AXE_SCRIPT


def _serious_findings(page):
    """What axe-core rates serious or critical, each with the first elements that it concerns."""
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
    return [
        f"{violation['id']}: {node['html'][:150]}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


def assert_accessible(page):
    """The page has no serious finding in either theme, and fits a phone's width."""
    size = page.viewport_size
    page.evaluate(AXE_SCRIPT)
    for scheme, width in (("dark", 390), ("light", size["width"])):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size | {"width": width})
        assert not _serious_findings(page), (page.url, scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
