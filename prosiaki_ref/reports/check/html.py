"""The report as one page that needs nothing else."""

from __future__ import annotations

from pathlib import Path

from markupsafe import Markup

from ...conformance.job import Outcome
from ..cards import CARD_CSS, card_svg, table_html
from ..pages import html_page
from . import words
from .patches import patch_in_words
from .pictures import picture


def render(outcome: Outcome) -> str:
    report = outcome.report
    by_status = ("failed", "unchecked", "passed", "not selected")
    return html_page(
        Path(__file__).with_name("page.html"),
        outcome=outcome,
        report=report,
        ruleset=report.ruleset,
        failures=sorted(report.failures, key=lambda failure: failure.known),
        by_status={name: [rule for rule in report.rules if words.status(rule) == name] for name in by_status},
        words=words,
        patch_in_words=patch_in_words,
        card_css=Markup(CARD_CSS),
        card_svg=card_svg,
        table_html=table_html,
        picture=picture,
    )
