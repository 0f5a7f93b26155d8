"""The report as one page that needs nothing else."""

from __future__ import annotations

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...conformance.job import Outcome
from ...conformance.protocol.text import printable
from ..cards import CARD_CSS, card_svg, table_html
from . import words
from .pictures import picture


def render(outcome: Outcome) -> str:
    report = outcome.report
    loader = FileSystemLoader(Path(__file__).parent)
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    by_status = ("failed", "unchecked", "passed", "not selected")
    page = pages.get_template("page.html").render(
        outcome=outcome,
        report=report,
        ruleset=report.ruleset,
        failures=sorted(report.failures, key=lambda failure: failure.known),
        by_status={name: [rule for rule in report.rules if words.status(rule) == name] for name in by_status},
        words=words,
        card_css=Markup(CARD_CSS),
        card_svg=card_svg,
        table_html=table_html,
        picture=picture,
    )
    # Escaping deals with markup; this, with control codes and half surrogates, wherever they came in.
    return printable(page) + "\n"
