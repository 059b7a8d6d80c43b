"""Compiling a hundred small functions as one.

Left to itself, Numba optimises and assembles every function, and then again inside each of its callers, which takes
three times as long. Here each is only translated, and the whole is optimised once. This module leans on Numba's
compiler classes; what it makes is tested against plain Python, game for game.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from numba.core import codegen, compiler, compiler_machinery, ir, ir_utils, lowering, registry, typed_passes, types
from numba.core.types.misc import VarArg, unliteral
from numba.core.typing import templates
from numba.extending import lower_builtin

from .marks import MARKED, RARE, USUAL

_HOT = ("engine.kernel.", "bots.heuristics")  # inlined, and translated by `_Lower`
_LIKELY = 200  # to one


class _Piece(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Left to the whole."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Whole(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        # With no callers outside, a piece can be inlined away, or pass its result in a register.
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr" and not function.name.upper().startswith("NRT"):
                function.linkage = "internal"
        passes = self._codegen._module_pass_manager(opt=2)
        if isinstance(passes, tuple):
            passes[0].run(self._final_module, passes[1])
        else:  # Numba 0.61
            passes.run(self._final_module)


class _Lower(lowering.Lower):  # type: ignore[misc]
    """Numba's translation, with two things that we know about the kernel and it does not."""

    def lower_inst(self, instruction: Any) -> None:
        """Most rules are the usual ones, so that is the straight path, and the others' code lies aside."""
        super().lower_inst(instruction)
        if isinstance(instruction, ir.Branch) and (usual := self._usually(instruction.cond)) is not None:
            self.builder.block.terminator.set_weights([_LIKELY, 1] if usual else [1, _LIKELY])

    def _usually(self, variable: Any) -> Any:
        """What a variable holds under the usual rules, or None if it depends on more than the rules."""
        source = ir_utils.guard(ir_utils.get_definition, self.func_ir, variable)
        if isinstance(source, ir.Const | ir.Global):
            return source.value
        operation = getattr(source, "op", None)
        if operation == "getattr" and USUAL.keys() == getattr(self.typeof(source.value.name), "fields", {}).keys():
            return USUAL[source.attr]
        if operation == "call" and self._usually(source.func) is bool:
            return self._usually(source.args[0])
        if operation == "binop":
            sides = self._usually(source.lhs), self._usually(source.rhs)
            return None if None in sides else source.fn(*sides)
        return None

    def _cell(self, row: Any, index: Any) -> Any:
        """The address of `row[index]`. The kernel never counts from the end, so that needs no check."""
        kind = self.typeof(row.name)
        is_row = isinstance(kind, types.NestedArray) and kind.ndim == 1 and kind.dtype == types.int64
        if not is_row or unliteral(self.typeof(index.name)) != types.int64:
            return None
        data = self.context.data_model_manager[kind].get(self.builder, self.loadvar(row.name), "data")
        return self.builder.gep(data, [self.loadvar(index.name)], inbounds=True)

    def lower_getitem(self, result: Any, expression: Any, row: Any, index: Any, signature: Any) -> Any:
        if (cell := self._cell(row, index)) is None:
            return super().lower_getitem(result, expression, row, index, signature)
        return self.context.cast(self.builder, self.builder.load(cell), types.int64, result)

    def lower_setitem(self, row: Any, index: Any, value: Any, signature: Any) -> Any:
        if (cell := self._cell(row, index)) is None:
            return super().lower_setitem(row, index, value, signature)
        number = self.context.cast(self.builder, self.loadvar(value.name), self.typeof(value.name), types.int64)
        return self.builder.store(number, cell)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "ludo_widgets_lowering"
    lowering_class = _Lower


class _KernelCompiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if each is typed_passes.NativeLowering else each, about) for each, about in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


class WholeCompiler(compiler.Compiler):  # type: ignore[misc]
    """The `pipeline_class` for a function that Python calls."""

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _Whole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


@cache
def _translate(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    is_hot = function.__module__.partition(".")[2].startswith(_HOT)
    target, flags = registry.cpu_target, compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"
    flags.forceinline = is_hot and function not in RARE
    library = _Piece(target.target_context.codegen(), function.__qualname__)
    pipeline = _KernelCompiler if is_hot else compiler.Compiler
    return compiler.compile_extra(
        target.typing_context, target.target_context, function, arguments, None, flags, {}, library, pipeline
    )


@cache
def add_piece(function: Callable[..., Any]) -> None:
    """Let compiled code call this function, for as long as it is among the `MARKED`."""

    @templates.infer_global(function)
    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, named: Any) -> Any:
            if function not in MARKED:
                return None
            call = inspect.signature(function).bind(*given, **named)
            call.apply_defaults()
            kinds = (each if isinstance(each, types.Type) else numba.typeof(each) for each in call.args)
            return _translate(function, tuple(map(unliteral, kinds))).signature.replace(pysig=call.signature)

    @lower_builtin(function, VarArg(types.Any))  # type: ignore[untyped-decorator]
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        piece = _translate(function, signature.args)
        context.add_linking_libs([piece.library])
        return context.call_internal(builder, piece.fndesc, signature, values)
