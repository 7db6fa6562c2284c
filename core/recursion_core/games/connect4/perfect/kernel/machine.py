# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators, allow-subclassing-any
"""Processor instructions that Numba does not offer. LLVM makes them portable.

*Lanes* are eight integers worked on at once, one for each column and one spare. They take the
usual operators, with each other or with a plain integer, so one function can serve for both.
"""

import operator

from llvmlite import ir
from numba import int64, njit, void
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

# A helper that is compiled into its callers, for whichever types they pass.
inline = njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)

_COUNT = 8
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_I64, _COUNT)


class _LanesType(types.Type):
    pass


_lanes = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _call(builder, name, result, *arguments):
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


def _spread(builder, value):
    """A plain integer, copied into every lane."""
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(None), value, _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, _COUNT)(None))


def _define_operator(symbol, emit):
    type_callable(symbol)(lambda _: lambda a, b: _lanes if _lanes in (a, b) else None)

    @lower_builtin(symbol, _lanes, _lanes)
    @lower_builtin(symbol, _lanes, types.Integer)
    @lower_builtin(symbol, types.Integer, _lanes)
    def lower(context, builder, signature, values):
        return emit(builder, *(_spread(builder, value) for value in values))


for _symbol, _emit in {
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.lshr,
}.items():
    _define_operator(_symbol, _emit)

type_callable(operator.invert)(lambda _: lambda a: _lanes if a == _lanes else None)
lower_builtin(operator.invert, _lanes)(lambda _c, builder, _s, values: builder.not_(values[0]))


@intrinsic
def if_zero(_, number):
    """Every bit set where `number` is 0, and none elsewhere, so that `&` can stand in for `if`."""

    def emit(context, builder, signature, values):
        kind = values[0].type
        return builder.sext(builder.icmp_signed("==", values[0], kind(None)), kind)

    return number(number), emit


@intrinsic
def lane_numbers(_):
    """0, 1, 2 and so on."""
    return _lanes(), lambda *_: _VECTOR(list(range(_COUNT)))


@intrinsic
def lane(_, lanes, number):
    return int64(_lanes, int64), lambda _c, builder, _s, values: builder.extract_element(*values)


@intrinsic
def any_lane(_, lanes):
    def emit(context, builder, signature, values):
        flags = builder.icmp_signed("!=", values[0], _VECTOR(None))
        byte = ir.IntType(_COUNT)
        return builder.icmp_signed("!=", builder.bitcast(flags, byte), byte(0))

    return types.boolean(_lanes), emit


@intrinsic
def largest(_, lanes):
    """The lanes must fit in 32 bits, where processors are quicker at this."""

    def emit(context, builder, signature, values):
        narrow = builder.trunc(values[0], ir.VectorType(_I32, _COUNT))
        return builder.sext(_call(builder, "llvm.vector.reduce.smax.v8i32", _I32, narrow), _I64)

    return int64(_lanes), emit


@intrinsic
def bit_count(_, lanes):
    def emit(context, builder, signature, values):
        return _call(builder, "llvm.ctpop.v8i64", _VECTOR, values[0])

    return _lanes(_lanes), emit


def _pointer(builder, address):
    return builder.inttoptr(address, _I64.as_pointer())


@intrinsic
def read(_, address):
    """Reads are atomic: they see another thread's write, and never half of one."""

    def emit(context, builder, signature, values):
        return builder.load_atomic(_pointer(builder, values[0]), "monotonic", 8)

    return int64(int64), emit


@intrinsic
def write(_, address, value):
    def emit(context, builder, signature, values):
        builder.store_atomic(values[1], _pointer(builder, values[0]), "monotonic", 8)

    return void(int64, int64), emit


@intrinsic
def read_byte(_, address):
    """A signed byte."""

    def emit(context, builder, signature, values):
        return builder.sext(builder.load(builder.inttoptr(values[0], cgutils.voidptr_t)), _I64)

    return int64(int64), emit


@intrinsic
def prefetch(_, address):
    """Start fetching this address from memory, to be read shortly."""

    def emit(context, builder, signature, values):
        pointer = builder.inttoptr(values[0], cgutils.voidptr_t)
        reading, keep, data = _I32(0), _I32(3), _I32(1)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, reading, keep, data)

    return void(int64), emit
