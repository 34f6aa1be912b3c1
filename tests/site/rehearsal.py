"""Try a live figure as the site's build would. The audit of each notebook calls this, in the
kernel that has just run it, so that the site's own tests need not run every notebook again."""

from tools.site.frames import prose_round
from tools.site.grid import named_steps, plan, states
from tools.site.subjects import Drawn, subject_of


def rehearse(figure, cells, number):
    above, below = prose_round(cells, number)
    if not (subject := subject_of(figure, above)):
        return
    grid = plan(subject.controls, above, below)
    for whole, kept in zip(subject.controls, grid, strict=True):
        named = named_steps(whole, above) if whole.kind == "slider" else ()
        if lost := [whole.labels[i] for i in named if whole.labels[i] not in kept.labels]:
            yield f"on the site, {whole.name} cannot stop at {lost}: the figure has too many states"
    if isinstance(subject, Drawn):
        subject._sheets[1] = figure._sheet  # laying out a new one takes longer than drawing
    first, *_, last = [*states(grid)] * 2
    for state in {first, last}:
        values = {control.name: control.values[i] for control, i in zip(grid, state, strict=True)}
        try:
            subject.shoot(values, 1)
        except Exception as error:
            yield f"on the site, the frame for {values} raises {error!r}"
