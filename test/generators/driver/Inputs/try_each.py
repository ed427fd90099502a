"""Gives the generator each TRY line of a test as a file of its own, and prints what it says."""
import re
import sys
from pathlib import Path

from support import attempt

for record in re.findall(r"^TRY: (.*)", Path(sys.argv[1]).read_text(), re.MULTILINE):
    Path("mine.td").write_text(f'include "HWFacts.td"\ndef S : Source<"a manual">;\n{record}\n')
    done = attempt("hwfacts-tblgen", "mine.td")
    print(done.stderr)
    assert done.stderr and done.returncode == ("error:" in done.stderr), record
