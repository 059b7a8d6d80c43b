"""The cache of compiled code, tried on a function small enough to compile in a moment."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ludo_widgets.compiling import code_cache, compiled
from ludo_widgets.engine.kernel.dice import draw

TINY = "from ludo_widgets.engine.kernel.dice import draw\n\ndef tiny(n):\n    return draw(5, n)\n"
USE = """
from ludo_widgets.compiling import compiled
from tiny import tiny
fast = compiled(tiny)
print(fast(7) == tiny(7), "loaded" if all(each.stats.cache_hits for each in fast.dispatchers.values()) else "compiled")
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_WIDGETS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(code_cache, "IMPORTED_AT", float("inf"))
    (tmp_path / "tiny.py").write_text(TINY)
    return tmp_path / "tiny.py"


def use(source, monkeypatch):
    spec = importlib.util.spec_from_file_location("tiny", source)
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, "tiny", module)
    spec.loader.exec_module(module)
    fast = compiled(module.tiny)
    assert fast(7) == draw(5, 7)
    return "loaded" if all(each.stats.cache_hits for each in fast.dispatchers.values()) else "compiled"


def test_code_is_kept_until_a_source_changes_or_it_is_damaged(source, monkeypatch):
    assert [use(source, monkeypatch) for _ in range(2)] == ["compiled", "loaded"]
    (kept,) = source.parent.glob("cache/*")
    kept.write_bytes(kept.read_bytes()[:-9])
    assert [use(source, monkeypatch) for _ in range(2)] == ["compiled", "loaded"]
    source.with_name("callee.py").write_text("CHANGED = True")
    assert use(source, monkeypatch) == "compiled"


def test_a_folder_that_cannot_be_written_still_serves(source, monkeypatch):
    def refuse(*_):
        raise PermissionError

    assert use(source, monkeypatch) == "compiled"
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert use(source, monkeypatch) == "loaded"
    monkeypatch.setenv("LUDO_WIDGETS_CACHE", str(source / "not a folder"))
    assert use(source, monkeypatch) == "compiled"


def test_nothing_is_kept_after_an_upgrade_under_a_running_kernel(source, monkeypatch):
    monkeypatch.setattr(code_cache, "IMPORTED_AT", source.stat().st_mtime - 1)
    assert use(source, monkeypatch) == "compiled"
    assert not list(source.parent.glob("cache/*"))


def test_generic_code_from_two_kernels_at_once_serves_another_processor(source):
    def start(**settings):
        usual = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_CPU")}
        command = [sys.executable, "-c", USE]
        return subprocess.Popen(command, cwd=source.parent, env=usual | settings, stdout=subprocess.PIPE, text=True)

    for builder in [start(NUMBA_CPU_NAME="generic") for _ in range(2)]:
        assert builder.communicate()[0].startswith("True")
    assert len(list(source.parent.glob("cache/*"))) == 1
    assert start().communicate()[0] == "True loaded\n"


INTERRUPTED = """
import os, signal, sys, threading
from llvmlite import binding
from ludo_widgets.cli import main
from ludo_widgets.compiling import with_numba
from ludo_widgets.lab import compiled_loop

# In place of the simulator, which takes far longer to reach its last stage: LLVM at work in the lab's thread.
def compile_for_ever(*_):
    body = "".join(f"%v{n + 1} = mul i64 %v{n}, %v{n // 2}\\n" for n in range(3000))
    machine = binding.Target.from_default_triple().create_target_machine()
    while True:
        module = binding.parse_assembly(f"define i64 @f(i64 %v0) {{\\n{body}ret i64 %v3000\\n}}")
        begun.set()
        machine.emit_object(module)

begun, compiled_loop.play_rows = threading.Event(), compile_for_ever
binding.initialize_native_target(), binding.initialize_native_asmprinter()
threading.Thread(target=lambda: begun.wait() and os.kill(os.getpid(), signal.SIGINT)).start()
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(main(["simulate"]))
"""


def test_an_interrupt_while_llvm_is_at_work_exits_with_130():
    assert subprocess.run([sys.executable, "-c", INTERRUPTED]).returncode == 130
