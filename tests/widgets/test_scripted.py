from pathlib import Path

import hexnb


def test_every_widget_with_a_script_reconnects_after_a_slow_start():
    package = Path(hexnb.__file__).parent

    def holding(pattern, text):
        return [f.name for f in package.rglob(pattern) if text in f.read_text(encoding="utf-8")]

    assert holding("*.py", "AnyWidget") == ["scripted.py"]
    assert holding("*.js", "export default") == holding("*.js", "export default widget(")
