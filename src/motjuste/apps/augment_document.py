"""`augment --input` for a Markdown, LaTeX or Word file."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from motjuste.apps import options as shared
from motjuste.apps.output import print_data, print_json, warn
from motjuste.documents.document import Document, check_output
from motjuste.errors import UsageError
from motjuste.records.reading import format_by_name
from motjuste.records.writing import Layout
from motjuste.storage.files import check_writable, write_text
from motjuste.suggesting.answers import augment_whole
from motjuste.suggesting.spreading import suggesters


def augment_document(path: Path, params: dict[str, Any], options: dict[str, Any]) -> int:
    """Print or write whole variants, and say how many. As documents, several are numbered."""
    document = Document.open(path, encoding=params["encoding"])
    output = Path(params["output"]) if params["output"] else None
    form = format_by_name(output) if output else None
    if output:
        check_writable(output)
        if output.exists() and output.samefile(path):
            raise UsageError(f"--output {output} is the input, which would be lost. Rename it.")
        if form in (None, "conll"):
            check_output(document, output)
    with ExitStack() as stack:
        workers = suggesters(shared.load_keywords(params), None, params["scheduler"], stack)
        variants = workers.use(partial(augment_whole, options=options), document)
    record = {"text": document.text, "variants": [variant.to_dict() for variant in variants]}
    if output and form not in (None, "conll", "text"):
        write_text(output, "".join(Layout(str(form), "text", "variants").formatted([record], None)))
    elif output:
        for number, variant in enumerate(variants, 1):
            name = output.with_stem(f"{output.stem}.{number}") if options["n"] > 1 else output
            document.save(name, variant.edits)
            warn(f"Wrote {name}.")
    elif params["as_json"]:
        print_json(record)
    else:
        for variant in variants:
            print_data(variant.text + "\n" * (not variant.text.endswith("\n")))
    return len(variants)
