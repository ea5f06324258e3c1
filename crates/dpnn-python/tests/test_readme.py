import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent


@pytest.mark.filterwarnings("ignore::dpnn.Note")
def test_the_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(PACKAGE.parent.parent)
    for example in re.findall(
        r"```python\n(.*?)```", (PACKAGE / "README.md").read_text(), re.DOTALL
    ):
        exec(example, {})  # noqa: S102
    printed = capsys.readouterr().out
    assert "2016-01-14" in printed
    assert "extrapolated" in printed
