"""Fails unless each kernel and its twin have the same instructions, in order.

Those that count access memory, control a cache, wait, branch, cross lanes or
unpack an id. Their modifiers count too, and so does what the hardware is asked
to supply. Registers, addresses and the loads of parameters do not. What the
twins agree on is printed.
"""

from __future__ import annotations

import difflib
import re
import sys

from amdgcn.code_object import Kernel, twins_from_arguments

SIGNIFICANT = re.compile(
    r"(global|flat|scratch|buffer|ds)_|s_(wait|barrier|dcache|cbranch|swappc)"
    r"|v_(cmp|readlane|readfirstlane|writelane|permlane|mbcnt)|\w+_dpp"
)
# The three local ids arrive in v0, in ten bits each.
UNPACKS_ID = re.compile(r"v_and_b32\w* v\d+, 0x3ff, v0$|v_bfe_u32 v\d+, v0, \d+, 10$")
# HIP's shuffles also take a width and handle lanes past it. SYCL's need not.
CHECKS_LANE = re.compile(r"v_mbcnt|v_cmp\w+_i32")
SUPPLIED = re.compile(
    r"system_|user_sgpr_(dispatch|queue)|wavefront_size|workgroup_processor_mode"
    r"|tg_split|(group|private)_segment_fixed_size"
)


def without_registers(instruction: str) -> str:
    """Keeps the kind and the width of each register, which tell a wave's size."""

    def kind(register: re.Match[str]) -> str:
        count = int(register[3]) - int(register[2]) + 1
        return f"{register[1]}*{count}"

    text = re.sub(r"^(s_cbranch\w+) .*", r"\1", instruction)
    text = re.sub(r"_e(32|64)\b| offset\d?:-?\d+", "", text)
    text = re.sub(r"\b([sv])\[(\d+):(\d+)\]", kind, text)
    text = re.sub(r"\b([sv])\d+\b", r"\1", text)
    return text.replace("vcc_lo", "s").replace("vcc", "s*2")


def summary(kernel: Kernel) -> list[str]:
    supplied = [line for line in kernel.descriptor if SUPPLIED.match(line)]
    ids = [line for line in kernel.instructions if UNPACKS_ID.match(line)]
    significant = [line for line in kernel.instructions if SIGNIFICANT.match(line)]
    if any(line.startswith("ds_bpermute") for line in significant):
        significant = [line for line in significant if not CHECKS_LANE.match(line)]
    return [
        f"wave{kernel.metadata['wavefront_size']}",
        *(line for line in supplied if not line.endswith(" 0")),
        *sorted(map(without_registers, ids)),
        *map(without_registers, significant),
    ]


def main() -> int:
    differences = 0
    for name, sycl, hip in twins_from_arguments(__doc__):
        ours, theirs = summary(sycl), summary(hip)
        if ours == theirs:
            print(f"{name}:", *ours, sep="\n  ")
            continue
        differences += 1
        diff = difflib.unified_diff(theirs, ours, "HIP", "SYCL", lineterm="")
        print(f"error: {name} differs from its twin", *diff, sep="\n", file=sys.stderr)
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
