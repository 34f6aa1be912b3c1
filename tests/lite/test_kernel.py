"""What the notebooks do not show as they are stored: answers, mistakes, and what is not there."""

from svmlib.notebook import code, read, solution_code, tags

from .node import said


def test_the_first_playground_waits_for_no_statistics_and_they_still_work(run):
    """This comes first, while nothing is imported."""
    run("import sys\nfrom svmlib import Playground\np = Playground(preset='penguins')")
    heavy = "{'pandas', 'scipy.stats', 'scipy.optimize', 'sklearn.metrics'} & set(sys.modules)"
    assert said(run(f"print(p.model.converged_, {heavy})")) == "True set()\n"
    run("from sklearn.linear_model import LogisticRegression")
    model = "LogisticRegression(solver='newton-cg').fit([[-1], [1]], [0, 1])"  # with a line search
    assert said(run(f"print({model}.predict([[-2], [2]]))")) == "[0 1]\n"


def test_the_processors_clock_runs(run):
    assert said(run("import time\nprint(time.process_time() > 0)")) == "True\n"


def test_lesson_11_assembles_an_svm_from_the_learners_parts(run, built):
    cells = read(built / "files" / "11_building_a_solver.ipynb")["cells"]
    shown = []
    for cell, after in zip(cells, [*cells[1:], cells[0]], strict=True):
        source = code(cell)
        if "exercise" in tags(cell) and "def " in source:
            source = solution_code(after) + source[source.rindex("\ncheck(") :]
            assert said(run(source)).startswith("✓")
        elif source:
            outputs = run(source)
            assert "error" not in [output["output_type"] for output in outputs], said(outputs)
            shown += [said(outputs)] if "uses-answers" in tags(cell) else []
    assert "pair_choice (yours) and pair_step (yours)" in "".join(shown)


def test_an_endless_answer_gets_a_verdict(run):
    run("from svmlib import check\ndef dot(x, z):\n    while True: pass")
    assert said(run("check('start_here.dot', dot)")).startswith("✗")


def test_errors_have_their_names_and_pip_reaches_for_nothing(run):
    (error,) = run("import torch")
    assert error["ename"] == "ModuleNotFoundError"
    assert {output["output_type"] for output in run("%pip install torch")} == {"stream"}


def test_tab_completes_a_name(run):
    run("from svmlib import RBF\nkernel = RBF(gamma=2)")
    assert "gamma" in said(run("get_ipython().kernel.complete('kernel.gam', 10)['matches']"))
