"""Checks that each JCloisterZone save of a folder ends with the scores in its final-scores.json."""

import json
import subprocess
import sys
from pathlib import Path


def main(program: str, folder: Path) -> None:
    expected = json.loads((folder / "final-scores.json").read_text())
    found = {
        save.name: json.loads(subprocess.check_output([program, "import", save])).get("final")
        for save in folder.glob("*.jcz")
    }
    wrong = [name for name in expected | found if expected.get(name) != found.get(name)]
    if wrong or not found:
        sys.exit(f"these saves end with other scores: {wrong}")
    print(f"{len(found)} saves end with their own program's scores")


main(sys.argv[1], Path(sys.argv[2]))
