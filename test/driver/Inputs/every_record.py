"""Prints every target of the table; or checks that a listing has them all."""

import json
import re
import sys

with open(sys.argv[1]) as table:
    names = re.findall(r"^\| ([a-z]\w+) ", table.read(), re.M)
assert len(names) > 100, names

if len(sys.argv) == 2:
    print("-fsycl-targets=" + ",".join(names))
    sys.exit()

kernels = json.load(sys.stdin)["kernels"]
assert len(kernels) == 2, kernels
for kernel in kernels:
    built = {v["target"] for v in kernel["variants"] if "omitted-because" not in v}
    assert built == set(names), set(names) - built
    for variant in kernel["variants"]:
        if wave := re.match(r"amd_gpu_gfx(1?)", variant["target"]):
            assert variant["sub-group-size"] == (32 if wave[1] else 64), variant
            assert variant["code-bytes"] > 0, variant
