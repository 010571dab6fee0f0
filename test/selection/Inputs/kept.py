"""Holds sycl-ls against the table in a test: kept.py SYCL-LS TEST.

A line `KEEPS VARIABLE=VALUE => WORD...` lists the devices that the filter keeps,
by their short names. `REFUSES VARIABLE=VALUE => TEXT` gives a part
of the error. ` && ` joins several variables.
"""

import os
import re
import subprocess
import sys

NAMES = {"Fake GPU 0": "cuda0", "Fake GPU 1": "cuda1", "[opencl:": "opencl"}
NAMES |= {"[native_cpu:": "cpu"} | {g: g for g in ("gfx90a", "gfx942", "gfx1100")}


def kept(listing):
    return [NAMES[key] for line in listing.splitlines() for key in NAMES if key in line]


with open(sys.argv[2], encoding="utf-8") as test:
    rows = re.findall(r"^(KEEPS|REFUSES) (.*) =>(.*)$", test.read(), re.M)
assert rows
for verb, filters, expected in rows:
    variables = dict(each.split("=", 1) for each in filters.split(" && "))
    result = subprocess.run(
        [sys.argv[1]], env=os.environ | variables, capture_output=True, text=True
    )
    if verb == "KEEPS":
        holds = result.returncode == 0 and kept(result.stdout) == expected.split()
    else:
        holds = result.returncode == 1 and expected.strip() in result.stderr
        holds = holds and f"{filters.split('=')[0]}='" in result.stderr
    if not holds:
        sys.exit(f"{verb} {filters} =>{expected}\n{result.stdout}{result.stderr}")
