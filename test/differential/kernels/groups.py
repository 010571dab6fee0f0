"""Statements in which work-items meet: barriers, group algorithms and atomics."""

from __future__ import annotations

from differential.kernels.expressions import Expressions
from differential.kernels.scope import Counter, Group, Scope, Storage
from differential.kernels.values import (
    I32,
    U32,
    Int,
    Spread,
    Value,
    exactly,
    unknown,
)
from differential.kernels.writer import Writer, indent

COMBINERS = ("plus", "plus", "minimum", "maximum", "bit_and", "bit_or", "bit_xor")
ATOMIC_OPERATIONS = ("add", "add", "sub", "and", "or", "xor", "min", "max")


def kind_of(group: Group) -> str:
    return "work-group" if group.spread == Spread.GROUP else "sub-group"


def barrier(w: Writer, scope: Scope, group: Group) -> str:
    w.note(f"{kind_of(group)} barriers")
    for kind in ("loop", "condition", "function"):
        if kind in scope.nesting:
            w.note(f"barriers in a {kind}")
    return f"sycl::group_barrier({group.name});"


def tree(w: Writer, scope: Scope, group: Group, array: Storage) -> list[str]:
    """Folds the members' slots into the first, half of them at a time."""
    w.note("reads of a neighbour's memory", *array.features)
    index = w.between(0, array.count - 1)
    operator = w.pick(["^=", "-=" if array.element == U32 else "|="])

    def step(scope: Scope, distance: object) -> list[str]:
        other = array.at(index, f"(lid + {distance})")
        return [
            f"if ({group.id} < {distance} && {group.id} + {distance} < {group.size})",
            f"  {array.at(index)} {operator} {other};",
            barrier(w, scope, group),
        ]

    lines = [barrier(w, scope, group)]
    if w.chance(0.4):
        return lines + step(scope, 2) + step(scope, 1)
    name, first = w.name("d"), w.pick(["4", "16", f"{group.size} / 2"])
    lines.append(f"for (u32 {name} = {first}; {name} > 0; {name} /= 2) {{")
    return lines + indent(step(scope.inside("loop"), name)) + ["}"]


def collective(w: Writer, scope: Scope, group: Group) -> tuple[list[str], Value]:
    """Returns what must come first, and the result."""
    w.note(f"{kind_of(group)} algorithms")
    if {"loop", "condition"} & set(scope.nesting):
        w.note("algorithms in a loop or condition")
    each, name = Expressions(w, scope), group.name
    agreed = Expressions(w, scope, group.spread)
    kinds = ["broadcast", "reduce", "reduce", "scan", "vote"]
    if group.spread == Spread.SUB_GROUP:
        kinds += ["select", "select", "shift", "shift"]
    kind = w.pick(kinds)
    if kind == "vote":
        vote = w.pick(["any", "all", "none"])
        text = f"i32(sycl::{vote}_of_group({name}, {each.condition()}))"
        return [], Value(text, I32, 0, 1, group.spread)

    type, combiner = w.int_type(), w.pick(COMBINERS)
    if combiner == "plus":
        type = type.unsigned
    operand = exactly(each.value(type, 1))
    spread = group.spread if kind in ("broadcast", "reduce") else Spread.ITEM
    if kind == "shift":
        return shift(w, group, operand, type)
    if kind == "broadcast":
        call = f"group_broadcast({name}, {operand}, {agreed.peer(group)})"
    elif kind == "select":
        call = f"select_from_group({name}, {operand}, {each.peer(group)})"
    else:
        algorithm = w.pick(["inclusive_scan", "exclusive_scan"])
        algorithm = "reduce" if kind == "reduce" else algorithm
        call = f"{algorithm}_over_group({name}, {operand}, sycl::{combiner}<{type}>())"
    return [], unknown(f"sycl::{call}", type, spread)


def shift(w: Writer, group: Group, operand: str, type: Int) -> tuple[list[str], Value]:
    """What comes from a lane that does not exist is unspecified, so it is dropped."""
    name, distance = w.name("t"), w.pick([1, 1, 2, 3, 4, 7])
    function, operator = w.pick(
        [("shift_group_left", "+"), ("shift_group_right", "-")]
        + [("permute_group_by_xor", "^")]
    )
    call = f"sycl::{function}({group.name}, {operand}, {distance})"
    exists = f"({group.id} {operator} {distance}) < {group.size}"
    result = unknown(f"{type}({exists} ? {name} : 0)", type, Spread.ITEM)
    return [f"const {type} {name} = {call};"], result


def atomic_ref(w: Writer, target: str, type: Int, space: str) -> str:
    w.note(f"{'local' if space == 'local' else 'global'} atomics")
    order = w.pick(["relaxed", "relaxed", "relaxed", "acq_rel", "seq_cst"])
    scope = "work_group" if space == "local" else "device"
    arguments = [type, f"sycl::memory_order::{order}", f"sycl::memory_scope::{scope}"]
    if w.chance(0.5):
        arguments.append(f"sycl::access::address_space::{space}_space")
    return f"sycl::atomic_ref<{', '.join(map(str, arguments))}>({target})"


def update_counter(w: Writer, scope: Scope, counter: Counter) -> list[str]:
    """The order of the updates leaves no trace."""
    each, type = Expressions(w, scope), counter.type

    def element(index: object) -> str:
        return atomic_ref(w, f"{counter.name}[{index}]", type, counter.space)

    if counter.operation == "ticket":
        # Each number is drawn once, by whichever work-item.
        ticket = f"{element(0)}.fetch_add(1)"
        return [f"{element(1)}.fetch_xor({ticket} * 2654435761U);"]
    target, operand = element(each.below(counter.count, 1)), each.value(type, 1)
    if counter.operation != "multiply":
        return [f"{target}.fetch_{counter.operation}({operand});"]
    old, strength = w.name("t"), w.pick(["weak", "strong"])
    exchange = f"compare_exchange_{strength}({old}, {old} * ({operand} | 1))"
    return [f"for ({type} {old} = 0; !{target}.{exchange};) {{", "}"]


def atomic_storage(scope: Scope) -> list[Storage]:
    return [
        each
        for each in scope.writable()
        if each.space != "private"
        and isinstance(each.element, Int)
        and each.element.bits >= 32
    ]


def update_own(w: Writer, scope: Scope) -> Value:
    """No other work-item is there, so the result is known."""
    each = Expressions(w, scope)
    place = each.place(w.pick(atomic_storage(scope)))
    type = place.value.type
    target = atomic_ref(w, place.target, type, place.storage.space)
    method = w.pick(["load", "exchange", *(f"fetch_{o}" for o in ATOMIC_OPERATIONS)])
    argument = "" if method == "load" else each.value(type, 1)
    return unknown(f"{target}.{method}({argument})", type, Spread.ITEM)
