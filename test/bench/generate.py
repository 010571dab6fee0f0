"""Writes SYCL programs of any size, which check their own results."""

from __future__ import annotations

import argparse
import random
import shutil
from pathlib import Path
from typing import Sequence

PROJECT = Path(__file__).with_name("project")
ALGORITHMS = (
    "transform",
    "accumulate",
    "smooth",
    "total",
    "group_totals",
    "square_matrix",
    "row_totals",
    "histogram",
    "running_totals",
    "mirror",
)
# The less that a kernel costs, the sooner a cost that is not linear shows.
LIGHT_ALGORITHMS = ("transform",)
STEPS = ("polynomial<2>", "polynomial<5>", "ratio", "limit", "root", "decay", "wave")
TYPES = ("float", "float", "float", "double")

MAKEFILE = """\
CXXFLAGS = -fsycl -O2
OUT = out
OBJECTS = $(patsubst %.cpp,$(OUT)/%.o,main.cpp $(sort $(wildcard part*.cpp)))

$(OUT)/app: $(OBJECTS)
\t$(CXX) $(CXXFLAGS) $^ -o $@

objects: $(OBJECTS)

$(OUT)/%.o: %.cpp project.hpp algorithms.hpp
\t@mkdir -p $(OUT)
\t$(CXX) $(CXXFLAGS) -c $< -o $@
"""

MAIN = """
int main() {{
  sycl::queue queue;
  int wrong = 0;
{calls}  std::printf("%d kernels were wrong\\n", wrong);
  return wrong == 0 ? 0 : 1;
}}
"""


def part(number: int, kernels: int, algorithms: Sequence[str] = ALGORITHMS) -> str:
    """A file with the function partNUMBER. No two kernels are the same."""
    choose = random.Random(number)
    lines = ['#include "algorithms.hpp"', "", "using namespace project;", ""]
    body = []
    for i in range(kernels):
        first, second = choose.sample(STEPS, 2)
        steps = choose.choice([first, f"{first}, {second}", f"mean<{first}, {second}>"])
        formula = f"formula{number}_{i}"
        weight = choose.randrange(500, 1000)
        lines.append(f"struct {formula} : chain<blend<{weight}>, {steps}> {{}};")
        algorithm = algorithms[(number + i) % len(algorithms)]
        arguments = f"{choose.choice(TYPES)}, {formula}"
        body.append(f"  wrong += !project::{algorithm}<{arguments}>(queue);")
    lines += ["", f"int part{number}(sycl::queue &queue) {{", "  int wrong = 0;"]
    return "\n".join([*lines, *body, "  return wrong;", "}", ""])


def edited(source: str) -> str:
    """A part with one kernel changed."""
    return source.replace("chain<blend<", "chain<ratio, blend<", 1)


def main_function(parts: Sequence[int]) -> str:
    return MAIN.format(calls="".join(f"  wrong += part{n}(queue);\n" for n in parts))


def program(number: int, kernels: int, algorithms: Sequence[str] = ALGORITHMS) -> str:
    return part(number, kernels, algorithms) + main_function([number])


def write(folder: Path, files: dict[str, str]) -> None:
    """Puts the project's headers beside the files."""
    folder.mkdir(parents=True, exist_ok=True)
    for header in PROJECT.glob("*.hpp"):
        shutil.copy2(header, folder)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def project(
    files: int, kernels: int, algorithms: Sequence[str] = ALGORITHMS
) -> dict[str, str]:
    """Each file has that many kernels. The first is main.cpp."""
    others = range(1, files)
    declarations = "".join(f"int part{n}(sycl::queue &queue);\n" for n in others)
    first = part(0, kernels, algorithms) + declarations + main_function(range(files))
    parts = {f"part{n}.cpp": part(n, kernels, algorithms) for n in others}
    return {"Makefile": MAKEFILE, "main.cpp": first, **parts}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench.generate", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="gets main.cpp, part1.cpp and so on, and a Makefile")
    add("--files", type=int, default=50, help="default 50")
    add("--kernels", type=int, default=10, help="in each file; default 10")
    add("--light", action="store_true", help="only the simplest kind of kernel")
    options = parser.parse_args()
    algorithms = LIGHT_ALGORITHMS if options.light else ALGORITHMS
    write(options.folder, project(options.files, options.kernels, algorithms))


if __name__ == "__main__":
    main()
