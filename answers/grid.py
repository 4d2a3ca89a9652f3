"""Cut a typed or pasted matrix into cells: from the page's grid, R, numpy, pandas, LaTeX or a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from answers.verdict import Unreadable
from expressions import ExpressionError
from expressions.notation.labels import without_label
from expressions.typography import plain_characters

Cells = list[list[str]]

# In order of how surely each one separates cells: a comma may be a decimal mark, and a space part of a formula.
_CELL_SEPARATORS = (r"\t", "&", ";", r",\s", r"\s+", ",")
_BRACKET = re.compile(r"[(\[{)\]}]")
_compiled = cache(re.compile)
_ENVIRONMENT = re.compile(r"\\begin\{(?:array\}\{[lcr| ]*|\w*matrix)\}(.*)\\end\{\w+\}", re.DOTALL)
_CALL = re.compile(r"(?:np\.|numpy\.|sp\.|sympy\.)?(array|[Mm]atrix|c|rbind|cbind)(\(.*\))", re.DOTALL)
_R_MARKS = re.compile(r"^(?:#[#>] ?)?(?: *\[[0-9]+,\]| *\[[0-9]+\](?= +[^\s\[])| *(?:\[,[0-9]+\] *)+$)?", re.MULTILINE)
_R_CONTINUATION = re.compile(r"\n(?:#[#>])? *\[(?!1\])[0-9]+\](?= +[^\s\[])")
_PROMPT = re.compile(r"^(?:Out ?\[[0-9]+\]:|>+ .*\n)")
_TRAILER = re.compile(r"\n(?:attr\(|(?:Name: .*)?dtype: )")
_ONLY_NUMBERS = re.compile(r"[-0-9./,; \t\n]*")
_TRANSPOSE = re.compile(r"(?<=[)\]}])(?:'|\.T|\^\{?(?:T|\\top)\}?|ᵀ|T)$")


def join_cells(rows: Sequence[Sequence[str]]) -> str:
    """The text of a grid's cells, as a spreadsheet would copy them. It is empty if they all are."""
    text = "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in rows)
    return text if text.strip() else ""


def layouts(text: str) -> Iterator[Cells]:
    """Each way of cutting the text into rows of cells, the likeliest first."""
    if _ONLY_NUMBERS.fullmatch(text):
        yield from _lines(text.strip(" \n"))
        return
    text = _R_MARKS.sub("", _R_CONTINUATION.sub(" ", plain_characters(text)))
    text = _TRAILER.split(_PROMPT.sub("", text))[0].strip(" \n$")
    with suppress(ExpressionError):
        text = without_label(text).strip(" \n$")
    text, is_transposed = _TRANSPOSE.subn("", text)
    for cells in _layouts(text):
        yield transposed(cells) if is_transposed else cells


def transposed(cells: Cells) -> Cells:
    if len({len(row) for row in cells}) > 1:
        return cells
    return [list(column) for column in zip(*cells, strict=True)]


def _layouts(text: str) -> Iterator[Cells]:
    if environment := _ENVIRONMENT.search(text):
        if re.sub(r"\\left|\\right|[\s()\[\]\\]", "", text.replace(environment[0], "")):
            raise Unreadable("Enter the matrix alone, with any factor multiplied into its cells.")
        yield [[cell.strip() for cell in row.split("&")] for row in environment[1].split("\\\\") if row.strip()]
        return
    if (call := _CALL.fullmatch(text)) and (inner := _inside(call[2])) is not None and (call[1] != "c" or "," in inner):
        yield from _called(call[1], _split(inner, ","))
        return
    if (inner := _inside(text)) is not None:
        nested = [_inside(row) for row in _split(inner, r"[,;\s]+") if row]
        if nested and None not in nested:
            yield from _cut([str(row).replace("\n", " ") for row in nested])
        yield from _lines(inner)
        yield from _cut([inner.replace("\n", " ")])
    yield from _lines(text)


def _called(function: str, arguments: list[str]) -> Iterator[Cells]:
    named = dict(re.findall(r"^(\w+) *= *(.*)", "\n".join(arguments), re.MULTILINE))
    unnamed = [argument for argument in arguments if not re.match(r"\w+ *=", argument)]
    if function == "c":
        yield [[without_label(argument) for argument in arguments]]
    elif function in ("rbind", "cbind"):
        vectors = [_elements(without_label(argument)) for argument in arguments]
        longest = max(map(len, vectors))
        rows = [vector * longest if len(vector) == 1 else vector for vector in vectors]
        yield rows if function == "rbind" else transposed(rows)
    elif function == "matrix" and unnamed and unnamed[0].startswith("c("):
        yield _r_matrix(_elements(unnamed[0]), dict(zip(("nrow", "ncol", "byrow"), unnamed[1:], strict=False)) | named)
    elif len(unnamed) == 1 and unnamed[0].startswith(("[", "(")):
        yield from _layouts(unnamed[0])


def _elements(vector: str) -> list[str]:
    inner = _inside(vector[1:]) if vector.startswith("c(") else None
    return [vector] if inner is None else _split(inner, ",")


def _r_matrix(elements: list[str], options: dict[str, str]) -> Cells:
    """R fills by column unless told otherwise."""
    sizes = {
        name: int(options[name]) for name in ("nrow", "ncol") if re.fullmatch("[1-9][0-9]*", options.get(name, ""))
    }
    rows = sizes.get("nrow") or len(elements) // sizes.get("ncol", 1)
    columns = sizes.get("ncol") or len(elements) // rows
    if rows * columns != len(elements):
        raise Unreadable(f"{len(elements)} values do not fill a matrix of that size.")
    if options.get("byrow") in ("TRUE", "T"):
        return [elements[start : start + columns] for start in range(0, len(elements), columns)]
    return [elements[start::rows] for start in range(rows)]


def _lines(text: str) -> Iterator[Cells]:
    lines = [line.strip(" ").removesuffix(";").removesuffix(",") for line in text.split("\n") if line.strip()]
    if len(lines) == 1 and ";" in lines[0]:
        lines = lines[0].split(";")
    yield from _cut(lines)
    if None not in (inners := [_inside(line.strip()) for line in lines]):
        yield from _cut([str(inner) for inner in inners])


def _cut(rows: list[str]) -> Iterator[Cells]:
    for separator in _CELL_SEPARATORS:
        if not any(map(_compiled(separator).search, rows)):
            continue
        cells = [_split(row if separator == r"\t" else row.strip(), separator) for row in rows]
        if any(len(row) > 1 for row in cells):
            yield cells
    if rows:
        yield [[row.strip()] for row in rows]


def _split(text: str, separator: str) -> list[str]:
    """Split at the separators that are outside all brackets."""
    if not _BRACKET.search(text):
        return list(map(str.strip, _compiled(separator).split(text)))
    parts, start, depth = [], 0, 0
    for mark in re.finditer(f"{_BRACKET.pattern}|(?P<separator>{separator})", text):
        if mark["separator"] is None:
            depth += 1 if mark[0] in "([{" else -1
        elif depth == 0:
            parts.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*parts, text[start:].strip()]


def _inside(text: str) -> str | None:
    """What is between the brackets, if one pair holds the whole text."""
    if text[:1] + text[-1:] not in ("()", "[]", "{}"):
        return None
    depth = 0
    for mark in _BRACKET.finditer(text[:-1]):
        depth += 1 if mark[0] in "([{" else -1
        if depth == 0:
            return None
    return text[1:-1]


def without_headings(cells: Cells, text: str) -> Iterator[Cells]:
    """A table without the names that R and pandas print above its columns and before its rows."""

    def are_names(labels: list[str]) -> bool:
        return all(re.fullmatch(r"\(?[A-Za-z][\w.:()\[\] ]*|", label) for label in labels) and any(labels)

    # Labels 1, 2, 3 could be the student's own numbers, unless they are padded into columns as software does.
    is_printed = "  " in text
    head, *body = cells
    is_heading = are_names(head) or _count_up(head)
    if body and is_heading and all(len(row) == len(head) + 1 for row in body):
        yield [row[1:] for row in body]
    elif body and (are_names(head) or (is_heading and len(body) == 1 and is_printed)):
        yield [row[1:] for row in body] if not head[0] else body
    elif len(head) > 1 and (are_names(side := [row[0] for row in cells]) or (_count_up(side) and is_printed)):
        yield [row[1:] for row in cells]


def _count_up(labels: list[str]) -> bool:
    return any(labels == [str(start + at) for at in range(len(labels))] for start in (0, 1))
