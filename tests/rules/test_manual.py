import json
import re
from pathlib import Path

from fighting import report

PAGE = Path(__file__).parents[2] / "docs" / "command-line.md"


def test_the_manuals_fight_file_prints_what_the_manual_says():
    file, printed, *_ = re.findall(
        r"```json\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL
    )
    assert report(json.loads(file)) == json.loads(printed)
