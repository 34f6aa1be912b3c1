"""The playground: points to add, drag and delete under a live SVM.

Python does the mathematics. `points` holds the data and `settings` the controls; `fitting` makes a
model of the two, and `frame` works out what to show of it. A frame is then drawn twice: in the
browser by the canvas's scripts, and as the notebook's stored PNG by `picture`.
"""

from .playground import Playground as Playground
