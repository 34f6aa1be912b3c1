"""The playground's controls, and the kernel and C that they stand for."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets as widgets

from ...data.datasets import SOURCES
from ...kernels import RBF, Kernel, Linear, Polynomial
from ...svm.classifier import require_penalty
from ..base import close_widget
from .steps import StepSlider, logarithmic, magnitude, number, typed_number

CONTROLS = ("preset", "kernel", "C", "gamma", "degree", "c", "edit", "standardise", "views", "save")
VIEWS = {"gram": "Gram matrix", "multipliers": "Multipliers α"}
OWN = "yours"  # the learner's data among the presets, or their kernel among the kernels

FAMILIES: dict[type, str] = {Linear: "Linear", Polynomial: "Polynomial", RBF: "RBF"}
_FORMULAS = {
    "Linear": "<b>x</b>·<b>z</b>",
    "Polynomial": "(<b>x</b>·<b>z</b> + <i>c</i>)<sup><i>d</i></sup>",
    "RBF": "exp(−<i>γ</i> ‖<b>x</b> − <b>z</b>‖<sup>2</sup>)",
}
APPLIES_TO = {"gamma": "RBF", "degree": "Polynomial", "c": "Polynomial"}
MOST_DEGREE = 20  # so that a slip of the finger cannot keep the kernel busy for hours


class Settings:
    """The controls, of which those in `shown` are laid out in `rows`.

    A slider steps through a list of values, so a value that was given joins the list unrounded.
    """

    def __init__(
        self, kernel: Kernel | None, C: float, preset: str, shown: list[str], switches: list[str]
    ) -> None:
        require_penalty(C)
        family = "RBF" if kernel is None else FAMILIES.get(type(kernel), OWN)
        self._own_kernel = kernel if family == OWN else None
        self._given_gamma = kernel.gamma if type(kernel) is RBF else None
        self._default_gamma: float | None = None
        self._chosen_gammas: dict[int, float | None] = {}
        self.on_change: Callable[[], None] = lambda: None

        polynomial = kernel if type(kernel) is Polynomial else Polynomial()
        kernels = [(name, name) for name in FAMILIES.values()] + [("Yours", OWN)] * (family == OWN)
        presets = [OWN, *SOURCES] if preset == OWN else SOURCES
        data = [("XOR" if name == "xor" else name.capitalize(), name) for name in presets]
        self._all: dict[str, widgets.Widget] = {
            "preset": widgets.Dropdown(options=data, value=preset, description="Data"),
            "kernel": widgets.ToggleButtons(options=kernels, value=family, description="Kernel"),
            "C": StepSlider("C", logarithmic(0.01, 1e4), C),
            "gamma": StepSlider("γ", [], 1.0),
            "degree": StepSlider("degree d", range(1, 7), polynomial.degree),
            "c": StepSlider("c", [step / 4 for step in range(21)], polynomial.c),
        }
        for name, label in {"standardise": "Standardise", **VIEWS}.items():
            self._all[name] = widgets.Checkbox(name in switches, description=label, indent=False)
        shown = [*shown, *VIEWS] if "views" in shown else shown
        self.shown = {name: control for name, control in self._all.items() if name in shown}
        bare = {"display": "contents"}
        self._holders = {name: widgets.Box([self._all[name]], layout=bare) for name in self.shown}
        self._formula = widgets.HTML().add_class("svm-formula")
        self.rows = self._arrange()
        self._show_what_applies()
        for control in self.shown.values():
            control.observe(self._changed, "value")

    def __getitem__(self, name: str) -> Any:
        return self._all[name].value

    @property
    def kernel(self) -> Kernel:
        if self._own_kernel is not None and self["kernel"] == OWN:
            return self._own_kernel
        if self["kernel"] == "Polynomial":
            return Polynomial(degree=self["degree"], c=self["c"])
        return RBF(gamma=self["gamma"]) if self["kernel"] == "RBF" else Linear()

    @property
    def views(self) -> list[str]:
        return [name for name in VIEWS if self[name]]

    def describe(self) -> list[str]:
        """The settings in words, since a stored picture has no controls to show them."""
        title = "Your kernel" if self["kernel"] == OWN else f"{self['kernel']} kernel"
        symbols = {"gamma": "γ", "degree": "d", "c": "c", "C": "C"}
        values = [f"{s} = {number(self[n])}" for n, s in symbols.items() if self._applies(n)]
        return [title, ", ".join(values), *(["standardised"] if self["standardise"] else [])]

    def type_in(self, label: str, text: str) -> None:
        """Take a number that was typed beside a slider. It may lie off the steps, or past them."""
        name = next(name for name, control in self._all.items() if control.description == label)
        value = typed_number(text)
        if name == "degree" and value > MOST_DEGREE:
            raise ValueError(f"A typed degree may be up to {MOST_DEGREE}, not {number(value)}.")
        self.set(name, int(value) if name == "degree" and value.is_integer() else value)

    def set(self, name: str, value: Any) -> None:
        """Give a slider any value that makes sense."""
        if name == "C":
            require_penalty(value)
        elif name == "gamma":
            self._given_gamma = RBF(value).gamma
        else:
            Polynomial(**{name: value})  # refuses what is not a kernel
        self._replace(name, [step for _, step in self._all[name].options], value)

    def centre_gamma(self, default: float) -> None:
        """Centre the γ slider on the data's default.

        A γ that was given or chosen is kept for all data of that order of magnitude. In other units
        it would mean something else, so there the slider starts again from the default.
        """
        previous = self._default_gamma
        if default == previous:
            return
        if previous is None or "gamma" not in self.shown:
            self._chosen_gammas[magnitude(default)] = self._given_gamma
        else:
            chosen = self["gamma"] != previous or self["gamma"] == self._given_gamma
            self._chosen_gammas[magnitude(previous)] = self["gamma"] if chosen else None
        gamma = self._chosen_gammas.get(magnitude(default)) or default
        self._default_gamma = default
        self._replace("gamma", [*logarithmic(default / 100, default * 100), default], gamma)

    def close(self) -> None:
        for control in self._all.values():
            close_widget(control)

    def _replace(self, name: str, steps: list[float], value: float) -> None:
        """Put in a new slider. In the page, one that gets new steps answers with an old place."""
        old = self._all[name]
        self._all[name] = new = StepSlider(old.description, steps, value)
        self._show_what_applies()
        if name in self.shown:
            self.shown[name] = new
            new.observe(self._changed, "value")
            self._holders[name].children = (new,)
        close_widget(old)

    def _changed(self, _: object) -> None:
        self._show_what_applies()
        self.on_change()

    def _applies(self, name: str) -> bool:
        return name not in APPLIES_TO or APPLIES_TO[name] == self["kernel"]

    def _arrange(self) -> list[widgets.Widget]:
        """Each control has a holder, so that replacing one takes the focus from no other."""
        choices, sliders, switches = (
            [self._holders[name] for name in names if name in self.shown]
            for names in (["preset", "kernel"], ["C", *APPLIES_TO], ["standardise", *VIEWS])
        )
        (choices or sliders or switches).append(self._formula)
        rows = [row for row in (choices, sliders, switches) if row]
        return [widgets.HBox(row).add_class("svm-row") for row in rows]

    def _show_what_applies(self) -> None:
        for name in APPLIES_TO:
            self._all[name].layout.display = None if self._applies(name) else "none"
        formula = _FORMULAS.get(self["kernel"]) or f"<code>{escape(repr(self._own_kernel))}</code>"
        self._formula.value = f"<i>k</i>(<b>x</b>, <b>z</b>) = {formula}"


def checked_names(argument: str, names: Iterable[str], known: Iterable[str]) -> list[str]:
    """The names as a list, if they are all known ones."""
    chosen = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    for name in (name for name in chosen if name not in list(known)):
        raise ValueError(f"{argument} may hold {', '.join(map(repr, known))}, but not {name!r}.")
    return chosen
