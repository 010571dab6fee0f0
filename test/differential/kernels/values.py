"""Integer expressions with known bounds, and the operations that are safe on them."""

from __future__ import annotations

import enum
from dataclasses import dataclass, replace
from typing import Callable


class Spread(enum.IntEnum):
    """The work-items that surely agree on a value, or on a path."""

    GROUP = 0
    SUB_GROUP = 1
    ITEM = 2


@dataclass(frozen=True)
class Int:
    bits: int
    is_signed: bool

    def __str__(self) -> str:
        return f"{'i' if self.is_signed else 'u'}{self.bits}"

    @property
    def size(self) -> int:
        return self.bits // 8

    @property
    def low(self) -> int:
        return -(1 << self.bits - 1) if self.is_signed else 0

    @property
    def high(self) -> int:
        return self.low + (1 << self.bits) - 1

    @property
    def unsigned(self) -> Int:
        return Int(self.bits, False)

    @property
    def promoted(self) -> Int:
        return I32 if self.bits < 32 else self

    def holds(self, low: int, high: int) -> bool:
        return self.low <= low and high <= self.high

    def wrap(self, number: int) -> int:
        return (number - self.low) % (1 << self.bits) + self.low


INTS = I8, U8, I16, U16, I32, U32, I64, U64 = tuple(
    Int(bits, is_signed) for bits in (8, 16, 32, 64) for is_signed in (True, False)
)


@dataclass(frozen=True)
class Value:
    """The text can be an operand as it is, and has no side effect."""

    text: str
    type: Int
    low: int
    high: int
    spread: Spread

    def __str__(self) -> str:
        return self.text


def unknown(text: str, type: Int, spread: Spread) -> Value:
    return Value(text, type, type.low, type.high, spread)


def spread_of(*values: Value) -> Spread:
    return max(value.spread for value in values)


def literal(number: int, type: Int = I32) -> Value:
    number = type.wrap(number)
    suffix = {U32: "U", I64: "L", U64: "UL"}.get(type, "")
    digits = f"{number + 1}{suffix} - 1" if number == type.low < 0 else None
    digits = digits or f"{number}{suffix}"
    text = f"{type}({digits})" if type.bits < 32 or number < 0 else digits
    return Value(text, type, number, number, Spread.GROUP)


def cast(value: Value, type: Int) -> Value:
    if value.type == type:
        return value
    if value.low == value.high and value.text.isdigit():
        return literal(value.low, type)
    # Not as a function, which could be read as a declaration.
    text = f"({type}){value}"
    if type.holds(value.low, value.high):
        return replace(value, text=text, type=type)
    return unknown(text, type, value.spread)


def exactly(value: Value) -> str:
    """For a template, which must not see the type that C++ may have promoted it to."""
    return f"({value.type}){value}" if value.type.bits < 32 else value.text


# Their extremes lie where both operands have theirs.
MONOTONIC: dict[str, Callable[[int, int], int]] = {
    "*": lambda x, y: x * y,
    "/": lambda x, y: abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1),
    "<<": lambda x, y: x << y,
    ">>": lambda x, y: x >> y,
}


def bounds(a: Value, operator: str, b: Value) -> tuple[int, int] | None:
    """Of the exact result, if they are easy to tell."""
    corners = [(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
    if operator == "+":
        return a.low + b.low, a.high + b.high
    if operator == "-":
        return a.low - b.high, a.high - b.low
    if operator == "%":
        most = max(-b.low, b.high) - 1
        return max(min(a.low, 0), -most), min(max(a.high, 0), most)
    if operator == "&":
        masks = [value.high for value in (a, b) if value.low >= 0]
        return (0, min(masks)) if masks else None
    if operator in "|^":
        bits = max(a.high, b.high).bit_length()
        return (0, (1 << bits) - 1) if min(a.low, b.low) >= 0 else None
    results = [MONOTONIC[operator](x, y) for x, y in corners]
    return min(results), max(results)


def apply(a: Value, operator: str, b: Value) -> Value:
    """In the type of a. What could overflow is computed without a sign.

    A divisor's bounds must exclude 0 and -1, and a shift's the type's width.
    """
    type, wide = a.type, a.type.promoted
    if operator not in ("<<", ">>"):
        b = cast(b, type)
    exact = bounds(a, operator, b)
    overflows = exact and not wide.holds(*exact) or operator == "<<" and a.low < 0
    if wide.is_signed and overflows:
        return cast(apply(cast(a, wide.unsigned), operator, b), type)
    result = unknown(f"({a} {operator} {b})", wide, spread_of(a, b))
    if exact and not overflows:
        result = replace(result, low=exact[0], high=exact[1])
    return cast(result, type)


def compare(a: Value, operator: str, b: Value) -> Value:
    text = f"({a} {operator} {cast(b, a.type)})"
    return Value(text, I32, 0, 1, spread_of(a, b))


def select(condition: Value, a: Value, b: Value) -> Value:
    b = cast(b, a.type)
    low, high = min(a.low, b.low), max(a.high, b.high)
    text = f"({condition} ? {a} : {b})"
    return Value(text, a.type, low, high, spread_of(condition, a, b))


def extreme(name: str, a: Value, b: Value) -> Value:
    """sycl::min or sycl::max."""
    b = cast(b, a.type)
    pick = min if name == "min" else max
    text = f"sycl::{name}({exactly(a)}, {exactly(b)})"
    low, high = pick(a.low, b.low), pick(a.high, b.high)
    return Value(text, a.type, low, high, spread_of(a, b))
