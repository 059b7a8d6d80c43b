"""Whatever a public call hands back, directly or through attributes, can be imported and is in the reference."""

import inspect
import re
import subprocess
import sys
import typing
from functools import cached_property
from pathlib import Path

import pandas as pd

import ludo_widgets as lw
from ludo_widgets import course
from ludo_widgets.coach import verdict
from ludo_widgets.rules import Prose

PUBLIC = {name: getattr(module, name) for module in (lw, course) for name in module.__all__}
CALLS = [*filter(callable, PUBLIC.values()), *(getattr(course.chart, name) for name in course.chart.__all__), verdict]


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("ludo_widgets")


def annotations(thing):
    """What a function returns, or what a class's public members hold and return, each with where it is written."""
    if inspect.isfunction(thing):
        yield thing, thing.__annotations__.get("return")  # Matplotlib gives a Plot one without
        return
    for kind in filter(is_ours, thing.__mro__):
        set_on_self = re.findall(r"self\.(\w+): (.+?) = ", inspect.getsource(kind))
        fields = [*inspect.get_annotations(kind).items(), *set_on_self]
        yield from ((kind, each) for name, each in fields if name[0] != "_")
        yield from ((kind, each) for each in vars(kind).get("__orig_bases__", ()) if typing.get_origin(each))
        for name, member in vars(kind).items():
            member = member.func if isinstance(member, cached_property) else getattr(member, "fget", member)
            if (name[0] != "_" or name in ("__getitem__", "__call__")) and inspect.isfunction(inspect.unwrap(member)):
                yield from annotations(inspect.unwrap(member))


def classes_in(annotation, owner):
    if isinstance(annotation, str):  # a name imported only for type checkers must be a public one
        names = PUBLIC | {"pd": pd}
        annotation = eval(annotation, names | vars(sys.modules[owner.__module__]))
    if inspect.isclass(kind := typing.get_origin(annotation) or annotation) and is_ours(kind):
        yield kind
    if kind is not typing.Literal:
        for each in typing.get_args(annotation):
            yield from classes_in(each, owner)


def handed_back(calls):
    found, waiting = set(), list(calls)
    while waiting:
        new = {kind for owner, each in annotations(waiting.pop()) for kind in classes_in(each, owner)} - found
        found |= new
        waiting += new
    return found - {Prose}  # to its reader, only a str


def test_the_walk_follows_properties_fields_and_containers():
    assert {lw.Mistake, lw.Advice, lw.Move, lw.Game, lw.Step, lw.Position, lw.Board} <= handed_back([lw.review])


def test_every_type_handed_back_is_exported_and_in_the_reference():
    kinds, reference = handed_back(CALLS), (Path(__file__).parents[1] / "docs/api.md").read_text("utf-8")
    assert {kind.__name__ for kind in kinds if PUBLIC.get(kind.__name__) is not kind} == set()
    assert [kind for kind in kinds if not re.search(rf"`{kind.__name__}\b", reference)] == []


def test_the_names_load_only_when_they_are_used():
    code = "import sys, ludo_widgets as lw; lw.Game(), lw.Board; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "ipywidgets", "matplotlib", "tqdm", "charset_normalizer"} & set(loaded)
