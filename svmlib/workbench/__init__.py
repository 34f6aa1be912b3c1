"""The workbench: from a learner's file to an honest score, and on to predictions.

`source` holds the file, and `choices` the label and the columns. `comparison` holds the contest
that `tasks` defines; `report` gives it in words and in code, and `pictures` draws it.
"""

from .workbench import Workbench as Workbench
