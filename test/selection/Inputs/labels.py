"""Each label that sycl-ls prints selects its device: labels.py SYCL-LS."""

import os
import re
import subprocess
import sys


def listing(**variables):
    return subprocess.run(
        [sys.argv[1]], env=os.environ | variables, capture_output=True, text=True
    ).stdout.splitlines()


lines = listing()
assert len(lines) == 7, lines
for line in lines:
    kind, number, device = re.fullmatch(r"\[(.*?)\]\[(.*?)\] (.*)", line).groups()
    assert listing(ONEAPI_DEVICE_SELECTOR=number) == [f"[{kind}] {device}"], line
    assert f"[{kind}] {device}" in listing(ONEAPI_DEVICE_SELECTOR=kind), line
