"""What a statement may use, so that work-items neither race nor part at a barrier.

A work-item writes only slots of its own. It reads its neighbours' slots only between
two barriers, and there nobody writes an array that is shared.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Union

from differential.kernels.values import Int, Spread, Value


@dataclass(frozen=True)
class Member:
    name: str
    type: Element
    # More than 1 for an array.
    count: int = 1
    # More than 0 for a bit-field.
    bits: int = 0


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[Member, ...]
    # Known for those without padding, which alone may be in global memory.
    size: int = 0
    is_packed: bool = False

    def __str__(self) -> str:
        return self.name


Element = Union[Int, Struct]


def most_bytes(element: Element) -> int:
    """With any padding that it may have."""
    if isinstance(element, Int) or element.size:
        return element.size
    padded = (-(-most_bytes(m.type) * m.count // 8) * 8 for m in element.members)
    return sum(padded)


@dataclass(frozen=True)
class Storage:
    """A variable, or the elements of an array that one work-item owns."""

    # With {index} unless there is one element, and {slot} in a shared array.
    pattern: str
    element: Element
    count: int = 1
    spread: Spread = Spread.ITEM
    # Whether neighbours may read it, or it may point to such memory.
    is_shared: bool = False
    is_volatile: bool = False
    space: str = "private"
    features: tuple[str, ...] = ()

    def at(self, index: object, slot: object = "lid") -> str:
        return self.pattern.format(index=index, slot=slot)


@dataclass(frozen=True)
class Place:
    """An integer that can be assigned."""

    target: str
    value: Value
    storage: Storage
    has_address: bool


@dataclass
class Input:
    """An array that no work-item writes. It grows to hold each index."""

    name: str
    element: Element
    length: int = 1


@dataclass(frozen=True)
class Counter:
    """An array that all work-items update, with one commutative operation."""

    name: str
    type: Int
    count: int
    operation: str
    space: str


@dataclass(frozen=True)
class Group:
    name: str
    spread: Spread
    id: Value
    size: Value

    def slot_of(self, member: object) -> str:
        """The member's local id."""
        is_whole = self.spread == Spread.GROUP
        return f"({member})" if is_whole else f"(lid - {self.id} + {member})"


@dataclass(frozen=True)
class Jump:
    text: str
    # Work-items that agree as far as this must all take it, or none.
    spread: Spread
    feature: str


@dataclass(frozen=True)
class Scope:
    # Values that go up with a work-item's place, and other values that are fixed.
    ids: tuple[Value, ...] = ()
    constants: tuple[Value, ...] = ()
    storage: tuple[Storage, ...] = ()
    inputs: list[Input] = field(default_factory=list)
    counters: tuple[Counter, ...] = ()
    groups: tuple[Group, ...] = ()
    jumps: tuple[Jump, ...] = ()
    # Those that all get here, if one does.
    control: Spread = Spread.GROUP
    # The group whose members are reading each other's slots.
    sharing: Group | None = None
    # The kinds of statement around this one.
    nesting: tuple[str, ...] = ()

    def inside(self, kind: str, spread: Spread = Spread.GROUP) -> Scope:
        control = max(self.control, spread)
        return replace(self, control=control, nesting=(*self.nesting, kind))

    def with_storage(self, *storage: Storage) -> Scope:
        return replace(self, storage=self.storage + storage)

    def with_constant(self, value: Value) -> Scope:
        return replace(self, constants=(*self.constants, value))

    def with_jumps(self, *jumps: Jump) -> Scope:
        return replace(self, jumps=self.jumps + jumps)

    def without_jumps(self, *texts: str) -> Scope:
        return replace(self, jumps=tuple(j for j in self.jumps if j.text not in texts))

    def writable(self) -> list[Storage]:
        return [
            each
            for each in self.storage
            if each.spread >= self.control and not (each.is_shared and self.sharing)
        ]

    def converged_groups(self) -> list[Group]:
        return [group for group in self.groups if group.spread >= self.control]

    def shared_arrays(self) -> list[Storage]:
        return [each for each in self.storage if "{slot}" in each.pattern]
