"""Random expressions, indices and places."""

from __future__ import annotations

from dataclasses import replace

from differential.kernels.scope import Element, Group, Place, Scope, Storage, Struct
from differential.kernels.values import (
    I32,
    I64,
    INTS,
    U32,
    U64,
    Int,
    Spread,
    Value,
    apply,
    cast,
    compare,
    exactly,
    extreme,
    literal,
    select,
    spread_of,
    unknown,
)
from differential.kernels.writer import Writer

MAX_INPUT_LENGTH = 20000
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Expressions:
    """Those that work-items agree on at least as far as `spread`."""

    def __init__(self, w: Writer, scope: Scope, spread: Spread = Spread.ITEM) -> None:
        self.w, self.scope, self.spread = w, scope, spread

    def fixed(self) -> list[Value]:
        values = self.scope.ids + self.scope.constants
        return [value for value in values if value.spread <= self.spread]

    def uniform(self) -> Expressions:
        return Expressions(self.w, self.scope, Spread.GROUP)

    def literal(self, type: Int) -> Value:
        w = self.w
        power = 1 << w.between(0, type.bits)
        noise = w.between(0, 0xFFFFFFFF) * 0x9E3779B97F4A7C15
        number = w.pick([w.between(1, 20), w.between(-9, 9), power, power - 1, noise])
        return literal(number, type)

    def leaf(self, depth: int = 1) -> Value:
        w, scope = self.w, self.scope
        storage = [each for each in scope.storage if each.spread <= self.spread]
        shared = scope.shared_arrays() if scope.sharing else []
        shares = shared and scope.sharing and scope.sharing.spread <= self.spread
        kind = w.weighted(
            [
                ("literal", 0.3),
                ("fixed", 2 * bool(self.fixed())),
                ("storage", 4 * bool(storage)),
                ("input", 2.5 * bool(scope.inputs) * (depth > 0)),
                ("neighbour", 6 * bool(shares) * (depth > 0)),
            ]
        )
        if kind == "fixed":
            return self.linear() if w.chance(0.3) else w.pick(self.fixed())
        if kind == "storage":
            return self.place(w.pick(storage), depth - 1).value
        if kind == "input":
            return self.load_input(depth - 1)
        if kind == "neighbour":
            return self.load_neighbour(w.pick(shared))
        return self.literal(w.int_type())

    def value(self, type: Int | None = None, depth: int = 2) -> Value:
        w = self.w
        type = type or w.int_type()
        w.note(f"{type.bits}-bit integers")
        if depth <= 0 or w.chance(0.2):
            return cast(self.leaf(), type)
        a = self.value(type if w.chance(0.7) else None, depth - 1)
        a = cast(a, type)
        kind = w.weighted(
            [
                ("plain", 6),
                ("shift", 1.5),
                ("select", 1),
                *((k, w.weights[k]) for k in ("division", "built-in", "wide", "float")),
            ]
        )
        if kind == "shift":
            amount = self.below(type.promoted.bits, 0)
            return apply(a, w.pick(["<<", ">>"]), amount)
        b = self.literal(type) if w.chance(0.4) else self.value(type, 0)
        if kind == "select":
            return select(self.condition(0), a, b)
        if kind == "plain":
            return apply(a, w.pick("++--**^^&|"), b)
        special = {
            "division": self.divide,
            "built-in": self.call_built_in,
            "wide": self.multiply_wide,
            "float": self.through_float,
        }
        return special[kind](a, b)

    def divide(self, a: Value, b: Value) -> Value:
        w, type = self.w, a.type
        w.note("division")
        operator = w.pick("/%")
        if b.low > 0 or b.high < -1:
            return apply(a, operator, b)
        if w.chance(0.4):
            # The work-items that skip the division would trap in it.
            quotient = unknown(f"({type})({a} {operator} {b})", type, spread_of(a, b))
            return select(compare(b, ">", literal(0)), quotient, a)
        mask = literal((1 << w.between(2, type.bits - 2)) - 1, type)
        divisor = apply(apply(b, "&", mask), "+", literal(2))
        if type.is_signed and w.chance(0.3):
            divisor = apply(literal(0, type), "-", divisor)
        return apply(a, operator, divisor)

    def call_built_in(self, a: Value, b: Value) -> Value:
        w, type = self.w, a.type
        w.note("integer built-ins")
        name = w.pick("min max add_sat sub_sat mul_hi rotate popcount clz ctz".split())
        if name in ("min", "max"):
            return extreme(name, a, b)
        operands = [a] if name in ("popcount", "clz", "ctz") else [a, b]
        text = f"sycl::{name}({', '.join(map(exactly, operands))})"
        return unknown(text, type, spread_of(*operands))

    def multiply_wide(self, a: Value, b: Value) -> Value:
        self.w.note("128-bit integers")
        product = f"(u128){a} * (u128){b} + {self.literal(U64)}"
        text = f"({a.type})(({product}) >> {self.w.between(1, 2 * a.type.bits - 1)})"
        return unknown(text, a.type, spread_of(a, b))

    def through_float(self, a: Value, b: Value) -> Value:
        """The numbers are so small that nothing is rounded."""
        self.w.note("exact floating point")
        name, mask = self.w.pick([("float", 0x7FF), ("double", 0x3FFFFFF)])
        x, y = (f"({name}){apply(cast(v, I32), '&', literal(mask))}" for v in (a, b))
        text = f"(i64)({x} * {y} - {self.w.between(0, 999)})"
        return cast(unknown(text, I64, spread_of(a, b)), a.type)

    def condition(self, depth: int = 1) -> Value:
        w = self.w
        if depth > 0 and w.chance(0.2):
            a, b = self.condition(depth - 1), self.condition(depth - 1)
            text = f"({a} {w.pick(['&&', '||'])} {b})"
            return Value(text, I32, 0, 1, spread_of(a, b))
        if self.fixed() and w.chance(0.35):
            a = self.linear()
            edge = w.pick([a.low, a.low + 3, (7 * a.low + a.high) // 8])
            bound = self.small() if w.chance(0.3) else literal(edge, a.type)
            return compare(a, w.pick(COMPARISONS), bound)
        a = self.value(None, w.between(0, depth))
        if w.chance(0.5):
            bits = apply(a, "&", literal(w.pick([1, 2, 3, 4, 7, 48])))
            return compare(bits, w.pick(["==", "!="]), literal(0))
        return compare(a, w.pick(COMPARISONS[:4]), self.value(a.type, 0))

    def small(self) -> Value:
        """Positive, and the same for the whole group."""
        sizes = [v for v in self.uniform().fixed() if 0 < v.low and v.high < 1 << 15]
        if sizes and self.w.chance(0.4):
            return self.w.pick(sizes)
        return literal(self.w.pick([1, 1, 2, 2, 3, 4, 5, 8, 9, 16, 31, 64, 100]))

    def linear(self) -> Value:
        """It goes up evenly from work-item to work-item, but for a few breaks."""
        w = self.w
        ids = [id for id in self.scope.ids if id.spread == self.spread]
        value = w.pick(ids if ids and w.chance(0.8) else self.fixed())
        for _ in range(w.pick([0, 0, 1, 1, 1, 2, 2, 3])):
            value = self.bend(value)
        return value

    def bend(self, value: Value) -> Value:
        w, type = self.w, value.type
        kind = w.pick("+ + - * / % & >> min max mirror sum cast wrap select".split())
        operand = cast(self.small(), type)
        if kind == "*":
            operand = literal(w.pick([2, 2, 3, 4, 5, -1]))
        elif kind == "&":
            operand = literal(w.pick([7, 15, 63, 255, -8, -32]))
        elif kind == ">>":
            operand = literal(w.between(1, 5))
        elif kind in ("/", "%") and operand.low <= 0:
            operand = literal(9)
        elif kind in ("min", "max"):
            return extreme(kind, value, operand)
        elif kind == "mirror":
            return apply(literal(value.high, type), "-", value)
        elif kind == "sum":
            return apply(value, "+", w.pick(self.fixed()))
        elif kind == "cast":
            return cast(value, w.pick(INTS))
        elif kind == "wrap":
            narrow = w.pick(INTS[2:])
            start = literal(narrow.high - w.between(0, 40), narrow)
            return cast(apply(cast(value, narrow), "+", start), w.pick(INTS[4:]))
        elif kind == "select":
            test = compare(value, w.pick(COMPARISONS), operand)
            return select(test, apply(value, "-", operand), w.pick([value, operand]))
        return apply(value, kind, operand)

    def confine(self, value: Value, limit: int) -> Value:
        """To the numbers from 0 to limit - 1."""
        if value.low < 0 and value.high - value.low < limit:
            value = apply(cast(value, value.type.promoted), "-", literal(value.low))
        if 0 <= value.low and value.high < limit:
            return value
        value = cast(value, value.type.promoted)
        kind = self.w.pick(["mask", "mask", "remainder", "remainder", "clamp"])
        if kind == "mask":
            return apply(value, "&", literal((1 << limit.bit_length() - 1) - 1))
        if kind == "clamp" and value.high < 1 << 20:
            above = extreme("max", value, literal(0)) if value.low < 0 else value
            return extreme("min", above, literal(limit - 1))
        return apply(cast(value, value.type.unsigned), "%", literal(limit))

    def below(self, limit: int, depth: int = 0) -> Value:
        if limit == 1 or depth < 0 or self.w.chance(0.55):
            return literal(self.w.between(0, limit - 1))
        return self.confine(self.leaf(depth), limit)

    def member(self, text: str, element: Element, depth: int) -> tuple[Value, bool]:
        """An integer in the element, and whether it has an aligned address."""
        if not isinstance(element, Struct):
            return unknown(text, element, Spread.GROUP), True
        member = self.w.pick(element.members)
        self.w.note("structs", *["bit-fields"] * bool(member.bits))
        index = self.below(member.count, depth)
        text += f".{member.name}" + f"[{index}]" * (member.count > 1)
        value, has_address = self.member(text, member.type, depth)
        if member.bits:
            field = Int(member.bits, value.type.is_signed)
            value = replace(value, low=field.low, high=field.high)
        has_address = has_address and not member.bits and not element.is_packed
        return replace(value, spread=spread_of(value, index)), has_address

    def read(self, text: str, element: Element, spread: Spread) -> Value:
        value, _ = self.member(text, element, 0)
        text = f"({value.type}){value}" if isinstance(element, Struct) else value.text
        return replace(value, text=text, spread=max(spread, value.spread))

    def element_of(self, storage: Storage, depth: int = 0) -> str:
        self.w.note(*storage.features)
        return storage.at(self.below(storage.count, depth))

    def place(self, storage: Storage, depth: int = 0) -> Place:
        text = self.element_of(storage, depth)
        value, has_address = self.member(text, storage.element, depth)
        target = value.text
        # C++ would promote a bit-field by its width, and not by its type.
        text = target if has_address else f"({value.type}){target}"
        value = replace(value, text=text, spread=storage.spread)
        return Place(target, value, storage, has_address)

    def input_index(self, depth: int) -> Value:
        is_linear = self.fixed() and self.w.chance(0.8)
        index = self.linear() if is_linear else self.leaf(depth)
        is_near = index.high - min(index.low, 0) < MAX_INPUT_LENGTH
        return self.confine(index, MAX_INPUT_LENGTH if is_near else 256)

    def load_input(self, depth: int) -> Value:
        array, index = self.w.pick(self.scope.inputs), self.input_index(depth)
        array.length = max(array.length, index.high + 1)
        return self.read(f"{array.name}[{index}]", array.element, index.spread)

    def peer(self, group: Group) -> Value:
        """The id of a member of the group."""
        w, id, size = self.w, group.id, group.size
        last = apply(size, "-", literal(1))
        choices = [literal(0, U32), last]
        choices += [apply(cast(self.leaf(0), U32), "%", size)] * 2
        if self.spread == Spread.ITEM:
            following = apply(id, "+", self.small())
            choices += [apply(following, "%", size), extreme("min", following, last)]
            choices += [apply(last, "-", id)] * 2
        return w.pick(choices)

    def load_neighbour(self, array: Storage) -> Value:
        group = self.scope.sharing
        assert group
        self.w.note("reads of a neighbour's memory", *array.features)
        peer, index = self.peer(group), self.below(array.count)
        text = array.at(index, group.slot_of(peer))
        return self.read(text, array.element, max(group.spread, spread_of(peer, index)))

    def initializer(self, element: Element, count: int = 1) -> str:
        """What it leaves out becomes zero."""
        if count > 1:
            given = self.w.pick([0, 1, 2, min(count, 4)])
            return f"{{{', '.join(self.initializer(element) for _ in range(given))}}}"
        if not isinstance(element, Struct):
            return exactly(self.value(element, 0))
        members = element.members[: self.w.between(1, 3)]
        return f"{{{', '.join(self.initializer(m.type, m.count) for m in members)}}}"
