"""The dice for one kernel, and what is written outside its body."""

from __future__ import annotations

import random
import re
from dataclasses import replace
from typing import Sequence, TypeVar

from differential.kernels.scope import Element, Member, Struct
from differential.kernels.values import INTS, U8, U32, Int

T = TypeVar("T")


class Writer:
    def __init__(self, seed: int) -> None:
        # Only random() is sure to give the same numbers in every Python.
        self.random = random.Random(seed).random
        self.names = 0
        self.features: set[str] = set()
        self.definitions: list[str] = []
        self.structs: list[Struct] = []
        # Each kernel has a mix of its own, or one construct would hide the others
        # from a pass that gives up on it.
        self.weights: dict[str, float] = {}
        self.types = [type for type in INTS if self.chance(0.4)] or [U32]
        self.statements_left = 0
        # The declarations that a function makes from its parameter `it`.
        self.id_declarations: list[tuple[str, str]] = []
        self.item_type = ""

    def chance(self, share: float) -> bool:
        return self.random() < share

    def between(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def weighted(self, choices: Sequence[tuple[T, float]]) -> T:
        left = self.random() * sum(weight for _, weight in choices)
        for choice, weight in choices:
            left -= weight
            if left < 0:
                return choice
        return choices[0][0]

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def note(self, *features: str) -> None:
        self.features.update(features)

    def int_type(self) -> Int:
        return self.pick(self.types)

    def element(self, is_dense: bool = False) -> Element:
        if not self.chance(self.weights["struct"]):
            return self.int_type()
        known = [struct for struct in self.structs if struct.size or not is_dense]
        if known and self.chance(0.6):
            return self.pick(known)
        return self.define_struct(is_dense)

    def define_struct(self, is_dense: bool) -> Struct:
        is_packed = self.chance(0.2)
        # Without padding: of one type, or packed.
        common = self.int_type() if is_dense and not is_packed else None
        members: list[Member] = []
        size = 0
        for _ in range(self.between(1, 4)):
            type = common or self.int_type()
            count = self.pick([1, 1, 1, 2, 3])
            if self.chance(0.35):
                members += self.bit_fields(type, fills_unit=is_dense)
                size += type.size
            elif self.structs and not is_dense and not is_packed and self.chance(0.3):
                members.append(Member("", self.pick(self.structs), count))
            else:
                members.append(Member("", type, count))
                size += type.size * count
        named = tuple(replace(m, name=f"m{n}") for n, m in enumerate(members))
        struct = Struct(self.name("S"), named, size if is_dense else 0, is_packed)
        attribute = "__attribute__((packed)) " if is_packed else ""
        self.definitions += [f"struct {attribute}{struct} {{"]
        self.definitions += [f"  {declare(member)};" for member in named] + ["};"]
        self.structs.append(struct)
        return struct

    def bit_fields(self, unit: Int, fills_unit: bool) -> list[Member]:
        widths = [self.between(1, unit.bits - 1)]
        while sum(widths) < unit.bits and len(widths) < 3:
            widths.append(self.between(1, unit.bits - sum(widths)))
        if fills_unit:
            widths[-1] += unit.bits - sum(widths)
        return [Member("", Int(unit.bits, self.chance(0.4)), 1, w) for w in widths]

    def other_view(self, element: Element) -> Element:
        """A type through which C++ lets it be read and written."""
        views: list[Element] = [element, element, U8]
        if isinstance(element, Int):
            views.append(Int(element.bits, not element.is_signed))
        return self.pick(views)


def declare(member: Member) -> str:
    width = f" : {member.bits}" if member.bits else ""
    length = f"[{member.count}]" if member.count > 1 else ""
    return f"{member.type} {member.name}{length}{width}"


def indent(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def mentions(lines: Sequence[str], name: str) -> bool:
    return re.search(rf"\b{name}\b", "\n".join(lines)) is not None


def with_needed(declarations: Sequence[tuple[str, str]], body: list[str]) -> list[str]:
    """Puts first those declarations whose names are used."""
    for name, line in reversed(declarations):
        if mentions(body, name):
            body = [line, *body]
    return body
