"""Fills in the template of an HTML report."""

from __future__ import annotations

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..conformance.protocol.text import printable


def html_page(template: Path, **values: object) -> str:
    loader = FileSystemLoader(template.parent)
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    # Escaping deals with markup; this, with control codes and half surrogates, wherever they came in.
    return printable(pages.get_template(template.name).render(**values)) + "\n"
