"""The manual's code and the examples run, and show what they say that they do."""

import re
import runpy
import shutil
from pathlib import Path

import hampton
import nbclient
import nbformat

ROOT = Path(__file__).parents[2]


def test_the_manuals_code_runs(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "maps", tmp_path / "maps")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL):
        exec(block, names)
    assert names["run"].generations == 5 and (tmp_path / "agent.py").exists()


def test_deaps_loop_learns():
    example = runpy.run_path(ROOT / "examples/deap_loop.py", run_name="__main__")
    first = example["as_text"](example["winners"][0])
    walks = hampton.evaluate([first, example["champion"]])
    assert walks.efficiency[walks.program == 1].mean() > walks.efficiency[walks.program == 0].mean()


def test_the_notebook_evolves_a_more_natural_walker(tmp_path):
    notebook = nbformat.read(ROOT / "examples/natural_look.ipynb", 4)
    check = "assert (looks.loc['after'] < looks.loc['before'])[['reversals', 'laps']].all(), looks"
    notebook.cells.append(nbformat.v4.new_code_cell(check))
    nbclient.execute(notebook, cwd=tmp_path)
    pictures = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in pictures) >= 2
