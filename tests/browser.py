"""A real browser for the tests of HTML pages."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def browser_page(html_path, **context_options):
    """The file, open in the system's Chromium. A script error, or a request for anything else, fails the test."""
    executable = next(filter(None, map(shutil.which, NAMES)), None)
    if executable is None:
        pytest.skip("no chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    address, problems = Path(html_path).resolve().as_uri(), []

    def only_the_page(route):
        if route.request.url.split("#")[0] == address:
            route.continue_()
        else:
            problems.append(f"the page asked for {route.request.url}")
            route.abort()

    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=executable)
        try:
            page = browser.new_context(**context_options).new_page()
            page.route("**/*", only_the_page)
            page.on("pageerror", lambda error: problems.append(str(error)))
            page.goto(address)
            yield page
        finally:
            browser.close()
    assert not problems
