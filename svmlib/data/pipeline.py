"""The pipeline around a model: it fills gaps, standardises numbers and encodes categories.

All of that is learnt from the training rows alone. texts/winner.txt prints the same steps.
"""

from dataclasses import dataclass
from functools import wraps
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.metaestimators import available_if

from .cells import ANSWERS, MISSING, NO_NUMBER, fold, quote, some, tidy


@dataclass(frozen=True)
class Inputs:
    """The columns that a model takes, and how it treats them."""

    names: tuple[str, ...]
    categories: dict[str, list[str]]  # each one's values, to know their spellings and 0/1 columns
    fill_gaps: bool = False
    match_case: bool = False

    @classmethod
    def of(cls, X: pd.DataFrame, fill_gaps: bool = False, match_case: bool = False) -> Self:
        words = X.select_dtypes(exclude="number")
        categories = {name: sorted(words[name].dropna().unique()) for name in words}
        return cls(tuple(X), categories, fill_gaps, match_case)

    @property
    def zero_one_names(self) -> list[str]:
        """The names of the columns once each category is spread over one for each value."""
        spread = {name: [f"{name}={v}" for v in values] for name, values in self.categories.items()}
        return [part for name in self.names for part in spread.get(name, [name])]

    def steps(self) -> list[Any]:
        """New transformers. A 0/1 column is not standardised: a rare 1 would become huge."""
        filler = [SimpleImputer(strategy="median", keep_empty_features=True)] * self.fill_gaps
        numbers = [*filler, StandardScaler()]
        if not self.categories:
            return numbers
        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        rest = make_pipeline(*numbers)
        return [make_column_transformer((encoder, [*self.categories]), remainder=rest)]

    def model(self, last: Any) -> "TableModel":
        return TableModel(make_pipeline(*self.steps(), last).steps, inputs=self)

    def take(self, rows: Any) -> pd.DataFrame:
        """Our columns, by name, from raw rows or from 0/1 columns. With no names, by place."""
        given = pd.DataFrame(rows)
        if not any(isinstance(name, str) for name in given):
            given = given.set_axis(self._names_for(given.shape[1]), axis=1)
        alike = {fold(str(name)): name for name in given}
        found, absent = {}, []
        for name in self.names:
            key = name if name in given else alike.get(fold(name))
            if key is not None and name in self.categories:
                found[name] = self._spelt(given[key], self.categories[name])
            elif key is not None:
                found[name] = _numbers(given[key])
            elif name in self.categories and (parts := self._parts(given, name)):
                ones = given[[*parts]].rename(columns=parts).eq(1)
                values = ones.idxmax(axis=1).where(ones.any(axis=1))
                found[name] = self._spelt(values, self.categories[name])
            else:
                absent.append(name)
        if absent:
            raise ValueError(
                f"The model needs columns that are absent: {some(map(quote, absent))}."
            )
        return pd.DataFrame(found)

    def _names_for(self, width: int) -> list[str]:
        for names in (list(self.names), self.zero_one_names):
            if len(names) == width:
                return names
        raise ValueError(
            f"The model takes rows of {len(self.names)} columns ({some(map(quote, self.names))}), "
            f"and these have {width}."
        )

    def _parts(self, given: pd.DataFrame, name: str) -> dict[str, str]:
        """The 0/1 columns of a category, with the value that each stands for."""
        parts = (part for part in given if str(part).startswith(f"{name}="))
        return {part: part[len(name) + 1 :] for part in parts if part not in self.names}

    def _spelt(self, cells: pd.Series, values: list[str]) -> pd.Series:
        """A category's cells, in the spellings that the model was trained on."""
        key = tidy if self.match_case else fold
        known = {key(value): value for value in values}

        def spelling(cell: object) -> str | float:
            # pandas reads the category 3 as 3.0 if the column has a gap.
            text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
            if text in values:  # an ARFF file may list both Aa and aa, or NA
                return text
            return known.get(key(text), np.nan if fold(text) in MISSING else text)

        spelt = {cell: spelling(cell) for cell in cells.dropna().unique()}
        return cells.astype(object).map(spelt).astype(object)


def _numbers(cells: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(cells):
        return cells.astype(float)
    meanings = ANSWERS | dict.fromkeys(MISSING | NO_NUMBER, np.nan)
    try:
        return cells.map(lambda c: meanings.get(fold(str(c)), c), na_action="ignore").astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Column {quote(str(cells.name))} must hold numbers: {error}.") from None


def _taking(name: str) -> Any:
    """Pipeline's method of this name, with the model's own columns taken from X first."""

    @wraps(getattr(Pipeline, name))
    def method(self: "TableModel", X: Any, *args: Any, **params: Any) -> Any:
        X = X if self.inputs is None else self.inputs.take(X)
        return getattr(Pipeline, name)(self, X, *args, **params)

    return available_if(lambda self: hasattr(self[-1], name.removeprefix("fit_")))(method)


class TableModel(Pipeline):
    """A scikit-learn pipeline that finds its `inputs` among the columns that it is given."""

    def __init__(
        self,
        steps: list[tuple[str, Any]],
        *,
        inputs: Inputs | None = None,
        transform_input: list[str] | None = None,
        memory: Any = None,
        verbose: bool = False,
    ) -> None:
        super().__init__(steps, transform_input=transform_input, memory=memory, verbose=verbose)
        self.inputs = inputs

    fit, fit_transform, transform, score = map(
        _taking, ["fit", "fit_transform", "transform", "score"]
    )
    predict, predict_proba = _taking("predict"), _taking("predict_proba")
    decision_function = _taking("decision_function")

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        if isinstance(key, slice) and not key.start:
            part.inputs = self.inputs
        return part
