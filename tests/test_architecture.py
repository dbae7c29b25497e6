"""The direction of imports, as docs/architecture.md has it."""

import ast
import graphlib
from pathlib import Path

import motjuste

ROOT = Path(motjuste.__file__).parent
ORDER = (
    "errors maths storage jobs text records documents encoders languages index thesaurus "
    "substitute review suggesting senses datasets evaluation training apps"
).split()
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in ROOT.rglob("*.py")
    if not path.name.startswith("__")
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("motjuste."):
            module = node.module.removeprefix("motjuste.")
            names = [module] if module in MODULES else [f"{module}.{x.name}" for x in node.names]
            yield from names


GRAPH = {module: set(imports(path)) for module, path in MODULES.items()}


def test_a_folder_imports_only_from_those_above_it():
    def level(module):
        return ORDER.index(module.partition(".")[0])

    assert [(m, used) for m in GRAPH for used in GRAPH[m] if level(used) > level(m)] == []


def test_no_modules_import_each_other_in_a_circle():
    assert set(graphlib.TopologicalSorter(GRAPH).static_order()) == set(MODULES)


def test_the_product_reaches_a_language_only_through_its_protocol():
    product = ORDER[ORDER.index("index") : ORDER.index("datasets")]
    named = ("languages.english", "languages.italian")
    users = {m.partition(".")[0] for m in GRAPH if any(x.startswith(named) for x in GRAPH[m])}
    assert users.isdisjoint(product)
