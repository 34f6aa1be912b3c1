"""Reports, printed code and instructions, as Jinja templates. In HTML, every value stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

TEXTS = Environment(trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined)
TEXTS.loader, TEXTS.autoescape = PackageLoader("svmlib", "texts"), select_autoescape()
TEXTS.filters |= {"repr": repr, "thousands": "{:,}".format}


def render(name: str, /, **values: object) -> str:
    return TEXTS.get_template(name).render(values)
