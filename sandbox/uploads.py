"""Code as editors save it: scripts, Jupyter notebooks and R Markdown."""

import json
import re
from dataclasses import dataclass
from pathlib import PurePath

from sandbox.languages import Language
from tables.limits import TableError
from tables.rows import decode_text

CODE_LIMIT = 200 * 1024
UPLOAD_LIMIT = 20 * 2**20
SUFFIXES = (".py", ".R", ".ipynb", ".Rmd", ".qmd")

_KERNELS: dict[str, Language] = {"python": "python", "python2": "python", "python3": "python", "r": "r", "ir": "r"}
_TIMED = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)((?:\w+ *= *)?(?:%{1,2}[a-z]{2}|![A-Za-z{./]).*|\?{1,2}[\w.]+|[\w.]+\?{1,2})$", re.M)
_NOT_PYTHON = re.compile(r"\s*%%(?!time\b|capture\b)")
_CHUNK = re.compile(r"^ *```+ *\{(r|python)\b[^\n]*$", re.IGNORECASE)


class UploadError(ValueError):
    """One line for the student."""


@dataclass(frozen=True)
class Upload:
    source: str
    language: Language


def read_upload(filename: str, content: bytes) -> Upload:
    suffix = PurePath(filename).suffix.lower()
    if suffix not in map(str.lower, SUFFIXES):
        raise UploadError(f"Upload a file whose name ends in one of {', '.join(SUFFIXES)}.")
    if len(content) > UPLOAD_LIMIT:
        raise UploadError(f"The file is larger than the limit of {UPLOAD_LIMIT // 2**20} MB.")
    try:
        text = _with_plain_lines(decode_text(content))
    except TableError:
        raise UploadError("The file is not plain text. Save it again from your editor, as UTF-8.") from None
    if suffix == ".ipynb":
        upload = _from_notebook(text)
    elif suffix in (".rmd", ".qmd"):
        upload = _from_markdown(text)
    else:
        upload = Upload(text, "python" if suffix == ".py" else "r")
    if not upload.source.strip():
        raise UploadError("The file holds no code.")
    return Upload(clean_source(upload.source), upload.language)


def clean_source(source: str) -> str:
    """Typed or uploaded code as an interpreter needs it, with every line where it was."""
    encoded = _with_plain_lines(source).encode(errors="replace")
    if len(encoded) > CODE_LIMIT:
        raise UploadError(f"The code is longer than the limit of {CODE_LIMIT // 1024} KB.")
    if b"\0" in encoded:
        raise UploadError("The code holds a NUL character, so it is not plain text.")
    # Code copied from a web page or a PDF is often indented with no-break spaces.
    return encoded.decode().replace("\N{NO-BREAK SPACE}", " ")


def _with_plain_lines(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _from_notebook(text: str) -> Upload:
    try:
        notebook = json.loads(text)
        about = notebook.get("metadata", {})
        kernel = about.get("kernelspec", {})
        named = kernel.get("language") or about.get("language_info", {}).get("name") or kernel.get("name", "python")
        language = _KERNELS.get(named.lower())
        cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UploadError("The file is not a Jupyter notebook. Save it again from Jupyter, as .ipynb.") from None
    if language is None:
        raise UploadError("The notebook is in neither Python nor R.")
    if language == "python":
        cells = [_without_magics(cell) for cell in cells if not _NOT_PYTHON.match(cell)]
    return Upload("\n\n".join(cell.rstrip() for cell in cells if cell.strip()) + "\n", language)


def _without_magics(cell: str) -> str:
    return _MAGIC.sub(lambda line: f"{line[1]}{'pass  ' * bool(line[1])}# {line[2]}", _TIMED.sub(r"\1", cell))


def _from_markdown(text: str) -> Upload:
    """The chunks in the language of the first. Prose becomes blank lines, so that line numbers stay the file's."""
    first, inside, lines = "", "", []
    for line in text.split("\n"):
        if line.lstrip().startswith("```"):
            inside = opening[1].lower() if (opening := _CHUNK.match(line)) else ""
            first, line = first or inside, ""
        lines.append(line if inside and inside == first else "")
    return Upload("\n".join(lines), _KERNELS.get(first, "r"))
