"""A whole kernel: its ranges, its arrays, and the host function that launches it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import prod
from typing import Iterable

from differential.kernels.expressions import Expressions
from differential.kernels.groups import ATOMIC_OPERATIONS
from differential.kernels.scope import (
    Counter,
    Group,
    Input,
    Jump,
    Scope,
    Storage,
    Struct,
    most_bytes,
)
from differential.kernels.statements import Block, mix
from differential.kernels.values import (
    I32,
    I64,
    U16,
    U32,
    U64,
    Int,
    Spread,
    Value,
    unknown,
)
from differential.kernels.writer import Writer, indent, mentions, with_needed

# As in support/cases.hpp.
LAUNCHES = 3
MAX_SUB_GROUP_SIZE = 64
GAP_BYTES = 64
# Of one accessor. Two, and the counters, fit in an AMD GPU's 64 KiB.
MOST_LOCAL_BYTES = 30 * 1024

ROW_LENGTHS = (1, 2, 3, 5, 7, 8, 13, 16, 17, 31, 32, 33, 37, 64, 67, 100, 127, 256)
LONG_ROW_LENGTHS = (257, 509, 1024, 1031, 2053, 2500, 4099)
STATEMENT_COUNTS = (2, 2, 3, 3, 3, 4, 4, 5, 7, 11)

# For each construct: its weight, and the share of kernels that have it at all.
MIX = {
    "observe": (0.7, 1),
    "assign": (2, 1),
    "variable": (1.2, 1),
    "aggregate": (2.5, 0.4),
    "pointer": (2, 0.4),
    "record": (2, 0.35),
    "copy": (1.5, 0.7),
    "branch": (3, 0.75),
    "switch": (1, 0.25),
    "goto": (2, 0.2),
    "loop": (4, 0.7),
    "tangle": (0.7, 0.07),
    "sum": (1, 0.35),
    "jump": (2, 0.6),
    "call": (2.5, 0.4),
    "barrier": (2, 0.6),
    "share": (4, 0.8),
    "tree": (2, 0.3),
    "collective": (4, 0.65),
    "counter": (2, 0.25),
    "own atomic": (1.5, 0.15),
    "struct": (0.45, 0.45),
    "division": (1.2, 0.5),
    "built-in": (1.2, 0.4),
    "wide": (0.7, 0.12),
    "float": (0.7, 0.15),
}
# A GPU's thread runs several work-items only of a kernel without these.
NOT_IN_STREAMS = ("aggregate", "loop", "tangle", "counter", "own atomic")


@dataclass(frozen=True)
class Kernel:
    seed: int
    source: str
    features: frozenset[str]


@dataclass(frozen=True)
class Shape:
    range: tuple[int, ...]
    # All ones for a kernel without groups.
    local: tuple[int, ...]


def for_each_launch(numbers: Iterable[object]) -> str:
    return f"launch.pick({', '.join(map(str, numbers))})"


class KernelWriter:
    def __init__(self, seed: int) -> None:
        w = self.w = Writer(seed)
        self.seed = seed
        self.kind = w.weighted([("nd_range", 5.5), ("range", 2.5), ("stream", 2)])
        self.has_groups = self.kind == "nd_range"
        self.dimensions = w.pick([1, 1, 1, 2, 2, 3])
        for name, (weight, share) in MIX.items():
            is_out = self.kind == "stream" and name in NOT_IN_STREAMS
            w.weights[name] = weight * (w.chance(share) and not is_out)
        self.states_group_size = self.has_groups and w.chance(0.06)
        self.reduces = self.kind == "range" and w.chance(0.1)
        self.shapes = self.choose_shapes()
        self.items = max(prod(shape.range) for shape in self.shapes)
        self.group_items = max(prod(shape.local) for shape in self.shapes)
        w.item_type = f"sycl::{'nd_' * self.has_groups}item<{self.dimensions}>"

        # The launch's memory starts with what report_lane() writes.
        self.bytes = self.items * U16.size * self.has_groups
        self.host: list[tuple[str, str]] = []
        self.accessors: list[tuple[str, str]] = []
        self.scope = Scope()

    def choose_shapes(self) -> list[Shape]:
        w, outer = self.w, self.dimensions - 1
        shapes: list[Shape] = []
        for launch in range(LAUNCHES):
            # The first has whole vectors and sub-groups, on any device.
            row = w.pick(ROW_LENGTHS if launch else [32, 64])
            rows = [w.pick([1, 2, 3, 5]) for _ in range(outer)]
            if not self.has_groups:
                if outer == 0 and launch < 2:
                    row = w.pick(LONG_ROW_LENGTHS)
                rows[-1:] = [w.pick([2, 7, 8, 9, 17]) for _ in rows[-1:]]
                shapes.append(Shape((*rows, row), (1,) * self.dimensions))
                continue
            while prod(rows) * row > 256:
                rows[rows.index(max(rows))] -= 1
            local = (*rows, row)
            if self.states_group_size and shapes:
                local = shapes[0].local
            counts = [w.pick([1, 1, 2] if outer else [1, 2, 3, 5]) for _ in local]
            shapes.append(Shape(tuple(a * b for a, b in zip(local, counts)), local))
        return shapes

    def id(
        self, name: str, text: str, high: int, spread: Spread, low: int = 0
    ) -> Value:
        is_of_group = name in ("lid", "group_size", "lane", "lanes")
        type = U32 if is_of_group else self.w.pick([I32, I32, U32, I64, U64, U64])
        self.w.id_declarations.append((name, f"const {type} {name} = {text};"))
        return Value(name, type, low, high, spread)

    def declare_ids(self) -> None:
        w, item, group = self.w, Spread.ITEM, Spread.GROUP
        of = "global_" * self.has_groups
        ids = [self.id("n", f"it.get_{of}range().size()", self.items, group, 1)]
        for axis, name in enumerate(["x", "yx", "zyx"][self.dimensions - 1]):
            most = max(shape.range[axis] for shape in self.shapes)
            size = f"it.get_{of}range({axis})"
            ids.append(self.id(f"{name}s", size, most, group, 1))
            ids.append(self.id(name, f"it.get_{of}id({axis})", most - 1, item))
        by_hand = ["x", "y * xs + x", "(z * ys + y) * xs + x"][self.dimensions - 1]
        linear = w.pick([f"it.get_{of}linear_id()", by_hand])
        ids += [self.id("i", linear, self.items - 1, item), ids[-1]] * 2
        self.scope = replace(self.scope, ids=tuple(ids))
        if self.has_groups:
            self.declare_groups()

    def declare_groups(self) -> None:
        w, most, widest = self.w, self.group_items, MAX_SUB_GROUP_SIZE
        item, sub_group, group = Spread.ITEM, Spread.SUB_GROUP, Spread.GROUP
        w.id_declarations.append(("g", "const auto g = it.get_group();"))
        w.id_declarations.append(("sg", "const auto sg = it.get_sub_group();"))
        lid = self.id("lid", "it.get_local_linear_id()", most - 1, item)
        size = self.id("group_size", "it.get_local_range().size()", most, group, 1)
        last = self.dimensions - 1
        ids = [
            lid,
            size,
            self.id("lx", f"it.get_local_id({last})", most - 1, item),
            self.id("gid", "it.get_group_linear_id()", self.items - 1, group),
        ]
        groups = [Group("g", group, lid, size)]
        if w.chance(0.65):
            lane = self.id("lane", "sg.get_local_linear_id()", widest - 1, item)
            width = "sg.get_local_linear_range()"
            lanes = self.id("lanes", width, widest, sub_group, 1)
            ids += [lane, lanes]
            ids += [self.id("sid", "sg.get_group_linear_id()", most - 1, sub_group)]
            groups += [Group("sg", sub_group, lane, lanes)] * 2
        self.scope = replace(
            self.scope, ids=self.scope.ids + tuple(ids), groups=tuple(groups)
        )

    def declare_captures(self) -> None:
        w = self.w
        for bounds in ((1, 9), (0, 70), None):
            name, type = w.name("c"), w.int_type()
            value = unknown(name, type, Spread.GROUP)
            numbers = [str(Expressions(w, Scope()).literal(U64)) for _ in self.shapes]
            if bounds:
                low, high = bounds
                value = replace(value, low=low, high=high)
                numbers = [str(w.between(low, high)) for _ in self.shapes]
            self.host.append((name, f"{type} {name} = {for_each_launch(numbers)};"))
            self.scope = self.scope.with_constant(value)

    def allocate(self, name: str, type: object, size: int, length: int) -> None:
        """Arrays start at odd multiples of their alignment, with gaps between."""
        offset = (self.bytes // GAP_BYTES + 2) * GAP_BYTES
        offset += self.w.pick([0, 0, 1, 3]) * size
        self.bytes = offset + size * length
        self.host.append((name, f"auto *{name} = launch.at<{type}>({offset});"))

    def declare_owned(self) -> None:
        """An array in which each work-item has a few elements, and maybe an alias."""
        w, name, element = self.w, self.w.name("a"), self.w.element(is_dense=True)
        count = w.pick([1, 1, 2, 3, 4, 5])
        is_shared = self.has_groups and w.chance(0.25)
        owner = w.pick(["i", "i", "i", "(n - 1 - i)", "((i + 5) % n)"])
        if is_shared:
            owner = "(gid * group_size + {slot})"
        self.allocate(name, element, element.size, self.items * count)
        in_columns = count > 1 and w.chance(0.3)
        index = f"{{index}} * n + {owner}"
        index = index if in_columns else f"{owner} * {count} + {{index}}"
        storage = Storage(
            f"{name}[{index}]", element, count, is_shared=is_shared, space="global"
        )
        self.scope = self.scope.with_storage(storage)
        if w.chance(0.5):
            return
        alias, view = w.name("a"), w.other_view(element)
        skipped = 0 if in_columns else w.between(0, count - 1)
        parts = element.size // view.size
        if parts > 1 and in_columns:
            view, parts = element, 1
        elif parts > 1:
            index = f"{owner} * {count * parts} + {{index}}"
        start = f"reinterpret_cast<{view} *>({name} + {skipped})"
        self.host.append((alias, f"auto *{alias} = {start};"))
        self.scope = self.scope.with_storage(
            replace(
                storage,
                pattern=f"{alias}[{index}]",
                element=view,
                count=(count - skipped) * parts,
                features=("pointers that alias",),
            )
        )

    def declare_local(self) -> list[str]:
        """Returns the statements that fill it."""
        w, name, element = self.w, self.w.name("l"), self.w.element()
        count = w.pick([1, 1, 2, 3])
        if most_bytes(element) * count * self.group_items > MOST_LOCAL_BYTES:
            element = U32
        # Constant sizes of two dimensions get a tuned entry.
        dimensions, sizes, pattern = w.pick(
            [
                (1, f"local.size() * {count}", f"[{{slot}} * {count} + {{index}}]"),
                (1, f"local.size() * {count}", "[{index} * group_size + {slot}]"),
                (2, f"{self.group_items}, {count}", "[{slot}][{index}]"),
                (2, f"{count}, local.size()", "[{index}][{slot}]"),
            ]
        )
        self.declare_accessor(name, element, dimensions, sizes)
        features = ("local memory",)
        storage = Storage(name + pattern, element, count, features=features)
        each = Expressions(w, self.scope)
        lines = [f"{storage.at(0)} = {each.initializer(element)};"]
        other = "{}" if isinstance(element, Struct) else "lid"
        lines += [f"{storage.at(n)} = {other};" for n in range(1, count)]
        storage = replace(storage, is_shared=True, space="local")
        self.scope = self.scope.with_storage(storage)
        return lines

    def declare_accessor(self, name: str, type: object, rank: int, sizes: str) -> None:
        self.w.note("local memory")
        accessor = f"sycl::local_accessor<{type}, {rank}> {name}"
        self.accessors.append((name, f"{accessor}(sycl::range<{rank}>({sizes}), cgh);"))

    def declare_counter(self, space: str) -> Counter:
        w, name = self.w, self.w.name("s")
        operation = w.pick([*ATOMIC_OPERATIONS, "multiply", "ticket"])
        may_be_signed = operation in ATOMIC_OPERATIONS
        type = Int(w.pick([32, 32, 64]), may_be_signed and w.chance(0.5))
        counter = Counter(name, type, w.pick([2, 3, 8]), operation, space)
        if space == "local":
            self.declare_accessor(name, type, 1, str(counter.count))
        else:
            self.allocate(name, type, type.size, counter.count)
        self.scope = replace(self.scope, counters=(*self.scope.counters, counter))
        return counter

    def write_body(self) -> list[str]:
        w = self.w
        self.allocate("out", U32, U32.size, self.items)
        leave = "sum += h; return;" if self.reduces else "out[i] = h; return;"
        lines, closing = ["u32 h = 0;"], []
        if self.has_groups and w.chance(0.75):
            for _ in range(w.pick([1, 1, 1, 2])):
                lines += self.declare_local()
        if w.weights["counter"]:
            self.declare_counter("global")
        if w.weights["counter"] and self.has_groups:
            counter = self.declare_counter("local")
            loop = f"for (u32 k = lid; k < {counter.count}; k += group_size)"
            element = unknown(f"{counter.name}[k]", counter.type, Spread.ITEM)
            lines += [loop, f"  {element} = 90 + k;", "sycl::group_barrier(g);"]
            closing += ["sycl::group_barrier(g);", loop, f"  {mix(element)}"]

        most = w.pick([1, 2, 3] if self.kind == "stream" else STATEMENT_COUNTS)
        w.statements_left = most
        together = Spread.GROUP if self.has_groups else Spread.ITEM
        scope = replace(self.scope, control=together)
        scope = scope.with_jumps(Jump(leave, together, "early returns"))
        lines += Block(w, scope).write(most) + closing
        if self.has_groups and w.chance(0.2):
            # No barrier is left, so each may return when it likes.
            scope = replace(self.scope, control=Spread.ITEM, counters=())
            scope = scope.with_jumps(*[Jump(leave, Spread.ITEM, "early returns")] * 3)
            w.statements_left = 3
            lines += Block(w, scope).write(3)
        for storage in self.scope.storage:
            if storage.space == "local":
                lines.append(mix(Expressions(w, self.scope).place(storage).value))
        return lines + [leave]

    def write_launch(self, body: list[str]) -> list[str]:
        rank = self.dimensions

        def sizes(name: str, rows: list[tuple[int, ...]]) -> str:
            picks = ", ".join(for_each_launch(column) for column in zip(*rows))
            return f"const sycl::range<{rank}> {name}({picks});"

        lines = [sizes("global", [shape.range for shape in self.shapes])]
        arguments, parameters = "global", f"({self.w.item_type} it)"
        if self.has_groups:
            lines += [sizes("local", [shape.local for shape in self.shapes])]
            arguments = f"sycl::nd_range<{rank}>(global, local)"
        if mentions(body, "report_lane"):
            parameters += " SUB_GROUP_ATTRIBUTE"
        if self.states_group_size:
            local = ", ".join(map(str, self.shapes[0].local))
            parameters += f" [[sycl::reqd_work_group_size({local})]]"
        if self.reduces:
            self.w.note("reductions")
            arguments += ", sycl::reduction(out, sycl::plus<u32>())"
            parameters = f"({self.w.item_type} it, auto &sum)"
        call = [f"cgh.parallel_for<class kernel>({arguments}, [=]{parameters} {{"]
        call = with_needed(self.accessors, [*call, *indent(body), "});"])
        lines += ["queue().submit([&](sycl::handler &cgh) {", *indent(call), "});"]
        return with_needed(self.host, lines)

    def write(self) -> Kernel:
        w = self.w
        self.declare_ids()
        self.declare_captures()
        for _ in range(w.pick([1, 1, 2])):
            self.scope.inputs.append(Input(w.name("in"), w.element(is_dense=True)))
        for _ in range(w.pick([0, 1, 1] if self.kind == "stream" else [0, 1, 1, 2])):
            self.declare_owned()
        body = self.write_body()
        for array in self.scope.inputs:
            type = f"const {array.element}"
            self.allocate(array.name, type, array.element.size, array.length)

        body = with_needed(w.id_declarations, body)
        has_sub_groups = mentions(body + w.definitions, "sg")
        if has_sub_groups:
            self.host.append(("report", "auto *report = launch.at<u16>(0);"))
            body.insert(0, "report_lane(it, report);")
        self.note_shapes(has_sub_groups)
        size, flag = self.bytes + GAP_BYTES, str(has_sub_groups).lower()
        lines = [
            f"namespace seed_{self.seed} {{",
            *w.definitions,
            "void start(const launch &launch) {",
            *indent(self.write_launch(body)),
            "}",
            f"const kernel_case test = {{{self.seed}, {size}, {flag}, start}};",
            "}",
        ]
        return Kernel(self.seed, "\n".join(lines) + "\n", frozenset(w.features))

    def note_shapes(self, has_sub_groups: bool) -> None:
        kind = "nd_range" if self.has_groups else "range"
        self.w.note(f"{kind} of rank {self.dimensions}")
        if has_sub_groups and any(prod(shape.local) % 8 for shape in self.shapes):
            self.w.note("partial sub-groups")


def write_kernel(seed: int) -> Kernel:
    return KernelWriter(seed).write()


def write_source(seeds: range) -> str:
    """For Scythe and, with -DREFERENCE, for the host's compiler."""
    kernels = [write_kernel(seed) for seed in seeds]
    cases = "".join(f"  &seed_{kernel.seed}::test,\n" for kernel in kernels)
    return "\n".join(
        [
            # Directly, since only then is it precompiled.
            "#ifndef REFERENCE\n#include <sycl/sycl.hpp>",
            '#include "device.cpp"\n#endif',
            '#include "kernels.hpp"\n\nnamespace {',
            *(kernel.source for kernel in kernels),
            f"}}\n\nconst kernel_case *const CASES[] = {{\n{cases}  nullptr}};\n",
        ]
    )
