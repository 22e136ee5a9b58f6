"""Every example in README.md and docs/ runs, and prints what the page says it does.

A page runs from top to bottom in one empty folder, with one Python namespace:

- a `python` block is executed, and a `pycon` block is a doctest;
- in a `console` block, each `$ sumitaire ...` line without a pipe or redirection is run. It must
  exit with 0, or with 2 if an `error:` line is shown, and print what is shown below it, if anything
  is. `...` stands for any text;
- `<!-- long-running -->` above a block keeps it from running, but it must still parse;
- `<!-- file: NAME -->` above a block saves it under that name.
"""

import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

from command_line import sumitaire
from sumitaire.cli import app

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^(?:<!-- *([^\n]*?) *-->\n\n?)?```(\w*)[^\n]*\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.M)
PROGRAM = re.compile(r"(?:sumitaire|python3? -m sumitaire|python3? scripts/run\.py) (.*)")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def commands(block):
    """Yield the arguments of each sumitaire command in a console block, and its shown output."""
    for line, shown in COMMAND.findall(block.replace("\\\n", " ")):
        if found := PROGRAM.fullmatch(line):
            args = shlex.split(found[1], comments=True)
            if not any(re.fullmatch(r"[|&;]+|\d?[<>].*", arg) for arg in args):
                yield args, shown


def check_parses(args):
    context = click.Context(app)
    app.get_command(context, args[0]).make_context(args[0], args[1:], parent=context)


def check_command(args, shown, where):
    result = sumitaire(*args, one_stream=True)
    problem = f"{where}: sumitaire {shlex.join(args)} printed\n{result.out}"
    assert result.status == (2 if re.search(r"^error:", shown, re.M) else 0), problem
    if shown.strip():
        assert doctest.OutputChecker().check_output(shown, result.out, FLAGS), problem


def check_doctest(block, namespace, name, line):
    test = doctest.DocTestParser().get_doctest(block, namespace, name, name, line)
    report = []
    result = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert not result.failed, "".join(report)
    namespace.update(test.globs)


def check_page(text, name):
    namespace = {"__name__": "__main__"}
    for found in BLOCK.finditer(text):
        note, language, block = found[1] or "", found[2], found[3]
        line = text.count("\n", 0, found.start(3))
        runs = note != "long-running"
        if note.startswith("file:"):
            Path(note.removeprefix("file:").strip()).write_text(block, encoding="utf-8")
        elif language == "python":
            code = compile("\n" * line + block, name, "exec")
            if runs:
                exec(code, namespace)
        elif language == "pycon" and runs:
            check_doctest(block, namespace, name, line)
        elif language == "console":
            for args, shown in commands(block):
                if runs:
                    check_command(args, shown, f"{name}:{line}")
                else:
                    check_parses(args)


PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_page(page.read_text(encoding="utf-8"), str(page))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "page",
    [
        "```python\nassert 1 == 2\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
        "```console\n$ sumitaire games\nklondike\n```",
        "```console\n$ sumitaire solve klondike \\\n  --deal 1\n```",
        "<!-- long-running -->\n```console\n$ sumitaire solve calculation --colour\n```",
    ],
)
def test_a_wrong_example_is_caught(page):
    with pytest.raises(Exception, match=r"^$|Expected|printed|--colour"):
        check_page(page, "page.md")
