"""Random statements and functions. What each computes ends up in the hash `h`."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from differential.kernels import groups
from differential.kernels.expressions import Expressions
from differential.kernels.scope import Group, Jump, Place, Scope, Storage, Struct
from differential.kernels.values import (
    I32,
    U32,
    Int,
    Spread,
    Value,
    apply,
    cast,
    literal,
    unknown,
)
from differential.kernels.writer import Writer, indent, with_needed

MAX_NESTING = 4
MAX_LOOP_NESTING = 2
LOOP_JUMPS = ("break", "continue")


def mix(value: Value) -> str:
    word = f"fold({value})" if value.type.bits == 64 else value
    return f"h = h * 33 + {word};"


class Block:
    def __init__(self, w: Writer, scope: Scope) -> None:
        self.w, self.scope = w, scope
        self.lines: list[str] = []

    def write(self, most_statements: int) -> list[str]:
        w, known = self.w, len(self.scope.storage)
        for _ in range(most_statements):
            left = w.statements_left
            w.weighted(self.choices())()
            # A statement that holds others is free.
            w.statements_left -= w.statements_left == left
            if w.statements_left <= 0:
                break
        for storage in self.scope.storage[known:]:
            self.lines.append(mix(self.any().place(storage).value))
        return self.lines

    def choices(self) -> list[tuple[Callable[[], None], float]]:
        w, scope = self.w, self.scope
        nests = len(scope.nesting) < MAX_NESTING and w.statements_left > 0
        loops = nests and scope.nesting.count("loop") < MAX_LOOP_NESTING
        meets = bool(scope.converged_groups())
        shares = meets and bool(scope.shared_arrays()) and not scope.sharing
        rows: list[tuple[Callable[[], None], str, object]] = [
            (self.observe, "observe", True),
            (self.assign, "assign", scope.writable()),
            (self.declare_variable, "variable", True),
            (self.declare_aggregate, "aggregate", True),
            (self.declare_pointer, "pointer", self.addressable()),
            (self.copy_record, "record", scope.inputs and self.records()),
            (self.copy_struct, "copy", self.struct_storage()),
            (self.branch, "branch", nests),
            (self.switch, "switch", nests),
            (self.skippable, "goto", nests),
            (self.loop, "loop", loops),
            (self.tangled_loop, "tangle", loops),
            (self.sum_input, "sum", loops and scope.inputs),
            (self.jump, "jump", self.jumps()),
            (self.call, "call", nests),
            (self.barrier, "barrier", meets),
            (self.share, "share", shares and nests),
            (self.tree, "tree", shares and self.foldable_arrays()),
            (self.collective, "collective", meets),
            (self.update_counter, "counter", scope.counters),
            (self.update_own, "own atomic", groups.atomic_storage(scope)),
        ]
        return [(write, self.weight(kind)) for write, kind, fits in rows if fits]

    def weight(self, kind: str) -> float:
        """These matter most inside a loop or a condition."""
        is_favoured = kind in ("barrier", "share", "collective", "jump")
        return self.w.weights[kind] * (2.5 if is_favoured and self.scope.nesting else 1)

    def any(self, spread: Spread = Spread.ITEM) -> Expressions:
        return Expressions(self.w, self.scope, spread)

    def spread(self) -> Spread:
        """Paths that part leave no room for barriers."""
        shares = (4, 2.5, 2.5) if self.scope.groups else (1, 0, 3)
        return self.w.weighted(list(zip(Spread, shares)))

    def nested(self, scope: Scope) -> list[str]:
        return indent(Block(self.w, scope).write(self.w.between(1, 3)))

    def observe(self) -> None:
        self.lines.append(mix(self.any().value()))

    def assign(self) -> None:
        w, storage = self.w, self.w.pick(self.scope.writable())
        place = self.any().place(storage)
        type = place.value.type
        wraps = not type.is_signed or type.bits < 32
        operator = w.pick(["=", "=", "^=", "+=" if wraps else "="])
        value = self.any(storage.spread).value(type)
        self.lines.append(f"{place.target} {operator} {value};")

    def keep(self, value: Value) -> None:
        """Evaluates it once, so it may have side effects."""
        w, name = self.w, self.w.name("v")
        spread = max(value.spread, self.scope.control)
        self.lines.append(f"{value.type} {name} = {value};")
        if w.chance(0.3):
            kept = replace(value, text=name, spread=spread)
            self.scope = self.scope.with_constant(kept)
            self.lines.append(mix(kept))
        else:
            spread = max(spread, self.spread())
            self.scope = self.scope.with_storage(Storage(name, value.type, 1, spread))

    def declare_variable(self) -> None:
        each = self.any(self.spread())
        value = each.linear() if each.fixed() and self.w.chance(0.3) else each.value()
        self.keep(value)

    def declare_aggregate(self) -> None:
        w, name, element = self.w, self.w.name("p"), self.w.element()
        count = w.pick([2, 3, 4, 5, 8, 13, 70])
        if isinstance(element, Struct):
            count = w.pick([1, 1, 2, 3])
        initializer = self.any().initializer(element, count)
        if count == 1:
            self.lines.append(f"{element} {name} = {initializer};")
            storage = Storage(name, element)
        else:
            self.lines.append(f"{element} {name}[{count}] = {initializer};")
            features = ("private arrays",)
            storage = Storage(name + "[{index}]", element, count, features=features)
        self.scope = self.scope.with_storage(storage)
        self.assign_to(storage)

    def assign_to(self, storage: Storage) -> None:
        place = self.any().place(storage)
        self.lines.append(f"{place.target} = {self.any().value(place.value.type, 0)};")

    def addressable(self) -> list[Storage]:
        """A store through a pointer may differ between work-items."""
        return [
            each
            for each in self.scope.writable()
            if each.spread == Spread.ITEM and not each.is_volatile
        ]

    def two_places(self) -> tuple[Place, Place] | None:
        """Of one type. They may be the same."""
        places = [self.any().place(self.w.pick(self.addressable())) for _ in range(6)]
        places = [place for place in places if place.has_address]
        if not places:
            return None
        alike = [p for p in places if p.value.type == places[0].value.type]
        return places[0], alike[-1]

    def declare_pointer(self) -> None:
        if not (places := self.two_places()):
            return
        w, (a, b), name = self.w, places, self.w.name("q")
        is_volatile = w.chance(0.1)
        condition = self.any(self.spread()).condition()
        type = f"{'volatile ' * is_volatile}{a.value.type} *"
        if w.chance(0.5):
            address = f"{condition} ? &{a.target} : &{b.target}"
            self.lines.append(f"{type}{name} = {address};")
        else:
            self.lines.append(f"{type}{name} = &{a.target};")
            self.lines += [f"if {condition}", f"  {name} = &{b.target};"]
        storage = Storage(
            f"(*{name})",
            a.value.type,
            is_shared=a.storage.is_shared or b.storage.is_shared,
            is_volatile=is_volatile,
            features=("pointers",),
        )
        self.scope = self.scope.with_storage(storage)
        self.assign_to(storage)

    def records(self) -> list[Storage]:
        return [s for s in self.scope.writable() if s.space != "private"]

    def copy_record(self) -> None:
        """Neighbouring loads and then stores, which a vectoriser can merge."""
        w, each, name = self.w, self.any(), self.w.name("t")
        target, source = w.pick(self.records()), w.pick(self.scope.inputs)
        start, width = each.confine(each.linear(), 5000), w.between(2, 4)
        source.length = max(source.length, (start.high + 1) * width)
        self.lines.append(f"const auto *{name} = {source.name} + {start} * {width};")
        loaded = [w.name("t") for _ in range(min(target.count, 4))]
        for each_name in loaded:
            text = f"{name}[{w.between(0, width - 1)}]"
            value = each.read(text, source.element, Spread.ITEM)
            self.lines.append(f"const auto {each_name} = {value};")
        w.note(*target.features)
        first = w.between(0, target.count - 1)
        for offset, each_name in enumerate(loaded):
            element = target.at((first + offset) % target.count)
            field, _ = each.member(element, target.element, 0)
            self.lines.append(f"{field} = {each_name};")

    def struct_storage(self) -> list[Storage]:
        return [s for s in self.scope.writable() if isinstance(s.element, Struct)]

    def copy_struct(self) -> None:
        target = self.w.pick(self.struct_storage())
        alike = [s for s in self.scope.storage if s.element == target.element]
        source = self.any().element_of(self.w.pick(alike))
        self.lines.append(f"{self.any().element_of(target)} = {source};")

    def branch(self) -> None:
        self.w.note("branches")
        condition = self.any(self.spread()).condition()
        inner = self.scope.inside("condition", condition.spread)
        self.lines += [f"if {condition} {{", *self.nested(inner)]
        if self.w.chance(0.4):
            self.lines += ["} else {", *self.nested(inner)]
        self.lines.append("}")

    def switch(self) -> None:
        w, each = self.w, self.any(self.spread())
        w.note("switches")
        value = each.confine(each.leaf(), 6)
        inner = self.scope.inside("condition", value.spread).without_jumps("break;")
        labels = [f"case {n}" for n in range(6) if w.chance(0.4)] or ["case 1"]
        if w.chance(0.5):
            labels.insert(w.between(0, len(labels)), "default")
        self.lines.append(f"switch ({value}) {{")
        for label in labels:
            body = indent(Block(w, inner).write(1))
            self.lines += [f"{label}: {{", *body, *["  break;"] * w.chance(0.7), "}"]
        self.lines.append("}")

    def skippable(self) -> None:
        label, spread = self.w.name("past"), max(self.scope.control, self.spread())
        jump = Jump(f"goto {label};", spread, "goto")
        inner = self.scope.inside("block", spread).with_jumps(jump, jump)
        self.lines += ["{", *self.nested(inner), "}", f"{label}:;"]

    def loop(self) -> None:
        w, name = self.w, self.w.name("k")
        w.note("loops")
        each = self.any(self.spread())
        count = each.confine(each.leaf(), w.pick([3, 4, 6, 9]))
        if w.chance(0.2):
            count = literal(w.between(2, 5))
        # Its work-items may also part at a break.
        spread = max(self.scope.control, count.spread, min(each.spread, self.spread()))
        type = w.pick([I32, I32, U32, w.int_type()])
        end = f"{name}_end"
        header, footer = w.pick(
            [
                (f"for ({type} {name} = 0; {name} < {end}; ++{name}) {{", "}"),
                (f"for ({type} {name} = 0; {name} <= {end}; {name} += 2) {{", "}"),
                (f"for ({type} {name} = {end}; {name}-- != 0;) {{", "}"),
                (f"{type} {name} = 0; do {{", f"}} while ({name}++ < {end});"),
            ]
        )
        inner = self.scope.inside("loop", spread).without_jumps("break;", "continue;")
        inner = inner.with_constant(Value(name, type, 0, count.high, spread))
        inner = inner.with_jumps(
            *(Jump(f"{word};", spread, "break, continue") for word in LOOP_JUMPS)
        )
        self.lines.append(f"const {type} {end} = {cast(count, type)};")
        self.lines += [header, *self.nested(inner), footer]

    def tangled_loop(self) -> None:
        w, name = self.w, self.w.name("k")
        w.note("loops with two entries")
        inner = self.scope.inside("loop", Spread.ITEM)
        self.lines += [
            f"u32 {name} = {self.any().below(4)};",
            f"if {self.any().condition()}",
            f"  goto {name}_middle;",
            *(f"{name}_top: {{", *self.nested(inner), "}"),
            *(f"{name}_middle: {{", *self.nested(inner), "}"),
            f"if ({name}-- != 0)",
            f"  goto {name}_top;",
        ]

    def sum_input(self) -> None:
        """A short loop that runs long enough to be unrolled."""
        w, name, array = self.w, self.w.name("k"), self.w.pick(self.scope.inputs)
        w.note("loops")
        each = self.any(w.pick([Spread.GROUP, Spread.GROUP, Spread.ITEM]))
        count = cast(each.confine(each.leaf(), w.pick([20, 70])), I32)
        start = cast(self.any(self.spread()).input_index(0), I32)
        step = w.pick([1, 1, 2, 7])
        array.length = max(array.length, start.high + count.high * step + 1)
        if w.chance(0.5):
            w.note("pointers")
            header = (
                f"const {array.element} *{name} = {array.name} + {start}, "
                f"*{name}_end = {name} + {count} * {step}; "
                f"{name} != {name}_end; {name} += {step}"
            )
            text, scope = f"(*{name})", self.scope
        else:
            header = f"i32 {name} = 0, {name}_end = {count}; {name} < {name}_end; "
            header += f"++{name}"
            text = f"{array.name}[{start} + {name} * {step}]"
            counter = Value(name, I32, 0, count.high, count.spread)
            scope = replace(self.scope, ids=(counter,), constants=(), storage=())
        value = self.any().read(text, array.element, Spread.ITEM)
        if w.chance(0.6):
            value = apply(value, w.pick("*+^"), Expressions(w, scope).load_input(0))
        body = w.pick([mix(value), f"h += {cast(value, U32)};"])
        self.lines += [f"for ({header})", f"  {body}"]

    def jumps(self) -> list[Jump]:
        return [jump for jump in self.scope.jumps if jump.spread >= self.scope.control]

    def jump(self) -> None:
        jump = self.w.pick(self.jumps())
        self.w.note(jump.feature)
        condition = self.any(min(jump.spread, self.spread())).condition()
        self.lines += [f"if {condition} {{", f"  {jump.text}", "}"]

    def call(self) -> None:
        w, outer, name = self.w, self.scope, self.w.name("f")
        w.note("calls")
        inner = Scope(control=outer.control, nesting=(*outer.nesting, "function"))
        parameters, arguments = ["u32 h"], ["h"]
        if outer.ids and w.chance(0.6 if outer.groups else 0.2):
            parameters.append(f"{w.item_type}{w.pick([' ', ' const &'])}it")
            arguments.append("it")
            inner = replace(inner, ids=outer.ids, groups=outer.groups)
        for _ in range(w.between(1, 2)):
            value, parameter = self.any(self.spread()).value(None, 1), w.name("v")
            parameters.append(f"{value.type} {parameter}")
            arguments.append(value.text)
            inner = inner.with_constant(replace(value, text=parameter))
        places = self.addressable() and w.chance(0.6) and self.two_places()
        for place in places or ():
            type, parameter = place.value.type, w.name("q")
            parameters.append(f"{type} *{parameter}")
            arguments.append(f"&{place.target}")
            features = ("pointers", "pointers that alias")
            storage = Storage(f"(*{parameter})", type, features=features)
            inner = inner.with_storage(storage)

        result: Int | Struct = U32
        leave = "return h;"
        if self.struct_storage() and w.chance(0.7):
            passed, parameter = w.pick(self.struct_storage()), w.name("p")
            result, storage = passed.element, Storage(parameter, passed.element)
            parameters.append(f"{result} {parameter}")
            arguments.append(self.any().element_of(passed))
            inner = inner.with_storage(storage)
            member = Expressions(w, inner).place(storage)
            leave = f"{member.target} ^= {member.value.type}(h); return {parameter};"
        exit_spread = inner.control if inner.groups else Spread.ITEM
        inner = replace(inner, control=exit_spread)
        inner = inner.with_jumps(Jump(leave, exit_spread, "early returns"))
        body = Block(w, inner).write(w.between(1, 4)) + [leave]
        attribute = "__attribute__((noinline)) " * w.chance(0.3)
        w.definitions += [f"{attribute}{result} {name}({', '.join(parameters)}) {{"]
        w.definitions += [*indent(with_needed(w.id_declarations, body)), "}"]

        text = f"{name}({', '.join(arguments)})"
        if isinstance(result, Int):
            return self.keep(unknown(text, result, Spread.ITEM))
        storage = Storage(w.name("p"), result)
        self.lines.append(f"{result} {storage.pattern} = {text};")
        self.scope = self.scope.with_storage(storage)

    def group(self) -> Group:
        return self.w.pick(self.scope.converged_groups())

    def barrier(self) -> None:
        self.lines.append(groups.barrier(self.w, self.scope, self.group()))

    def share(self) -> None:
        group = self.group()
        barrier = groups.barrier(self.w, self.scope, group)
        # No jump may skip the second barrier.
        inner = replace(self.scope.inside("block"), sharing=group, jumps=())
        array = self.w.pick(inner.shared_arrays())
        self.assign_to(array)
        first = mix(Expressions(self.w, inner).load_neighbour(array))
        self.lines += [barrier, "{", f"  {first}", *self.nested(inner), "}", barrier]

    def foldable_arrays(self) -> list[Storage]:
        return [s for s in self.scope.shared_arrays() if isinstance(s.element, Int)]

    def tree(self) -> None:
        array = self.w.pick(self.foldable_arrays())
        self.lines += groups.tree(self.w, self.scope, self.group(), array)

    def collective(self) -> None:
        first, result = groups.collective(self.w, self.scope, self.group())
        self.lines += first
        self.keep(result)

    def update_counter(self) -> None:
        counter = self.w.pick(self.scope.counters)
        self.lines += groups.update_counter(self.w, self.scope, counter)

    def update_own(self) -> None:
        self.keep(groups.update_own(self.w, self.scope))
