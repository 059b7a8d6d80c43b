"""What the import contracts cannot see: imports for type checkers, and private attributes."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import ludo_widgets as lw

PACKAGE = Path(lw.__file__).parent


def test_no_import_runs_in_a_circle():
    graph = grimp.build_graph("ludo_widgets", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100  # a circle raises, and is named


def test_nothing_outside_the_engine_touches_a_private_of_a_game():
    game = lw.Game(seed=1)
    game.roll()
    names = {name for each in (game, game.position, game.history[0]) for name in dir(each)}
    private = {name for name in names if name.startswith("_") and not name.endswith("_")}
    assert {"_now", "_steps", "_before", "_state"} <= private
    touched = [
        f"{path.name}: {ast.unparse(node)}"
        for path in PACKAGE.rglob("*.py")
        if "engine" not in path.relative_to(PACKAGE).parts
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in private and ast.unparse(node.value) != "self"
    ]
    assert touched == []
