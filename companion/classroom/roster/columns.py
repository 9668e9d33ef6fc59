"""Picks the columns that hold the pupils' names, and the rows that are pupils."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from statistics import median_low
from typing import TypeAlias

from companion.base.mistake import Mistake, quoted
from companion.classroom.limits import LONGEST_NAME, MOST_PUPILS
from companion.classroom.roster.cells import (
    first_name_first,
    folded,
    is_category,
    is_filler,
    is_name,
    is_note,
    is_numbered_name,
    is_subheading,
    plain,
)
from companion.classroom.roster.grid import MOST_COLUMNS, Row, column_name, no_list, too_many
from companion.classroom.roster.headers import (
    Header,
    Part,
    find_header,
    heading,
    is_about_pupils,
    is_other_heading,
)

# The parts of a name in order. Each comes from the first of its columns that is filled.
Layout: TypeAlias = list[list[int]]

_SAMPLE = 60
_GOODS = ("price", "quantity", "qty", "sku", "preco", "precio", "quantidade", "cantidad")
_STAFF = ("teacher", "owner", "assistant", "professor", "professora", "profesor", "profesora", "docente")


def pupils_in(rows: Sequence[Row]) -> list[str]:
    if not rows:
        raise no_list("it is empty")
    rows = _upright(rows)
    if header := find_header(rows):
        above, body = rows[: header.row + 1], _without_staff(rows[header.row], rows[header.row + 1 :])
        layout = [choices for choices in _by_headings(header, above, body) if choices]
        _check_table(above[-1], body, layout[0][-1])
    else:
        above, body = _below_titles(rows)
        layout = _by_looks(body)
    repeated = {row.cells for row in above}  # a report has its title and header on every page
    numbered = _share([row.filled[0] for row in body[:_SAMPLE]], is_filler) > 0.5
    body = [row for row in body if row.cells not in repeated and not _is_labelled(row, numbered)]
    pupils = _without_notes([name for row in body if (name := _pupil(row, layout))])
    if len(pupils) > MOST_PUPILS:
        raise too_many()
    if not pupils:
        raise no_list("it has no names" + " below its header" * bool(header))
    return pupils


def _upright(rows: Sequence[Row]) -> Sequence[Row]:
    """Names typed along one line become a column."""
    *titles, last = rows
    cells = [part for cell in last.filled for part in re.split("(?:^| )(?:and|&) ", cell.rstrip(".")) if part]
    if (
        len(cells) > 1
        and all(len(row.filled) == 1 and (is_note(row.filled[0]) or heading(row.filled[0])) for row in titles)
        and (len(cells) > 2 or not titles)
        and all(is_name(plain(cell)) and not is_other_heading(cell) for cell in cells[1:])
        and not is_filler(cells[0])
        and not any(map(heading, cells[1:]))
    ):
        return [Row(last.where, (cell.rpartition(": ")[2],)) for cell in cells]
    return rows


def _without_staff(header: Row, body: Sequence[Row]) -> Sequence[Row]:
    roles = [at for at, cell in enumerate(header.cells) if folded(cell) in ("role", "papel", "rol", "funcao")]
    return [row for row in body if not any(folded(row.cell(at)) in _STAFF for at in roles)]


def _by_headings(header: Header, above: Sequence[Row], body: Sequence[Row]) -> Layout:
    titles = above[-1]
    # A column headed "Student" may hold numbers.
    found = {
        at: kind
        for at, kind in header.headings.items()
        if _share(_column(body, at), lambda cell: bool(re.search(r"[^\W\d]{2}|[^\x00-\x7f]", cell))) > 0.3
        and _share(_column(body, at), lambda cell: bool(re.fullmatch(r"\S+@\S+", cell))) < 0.5
    }
    if len(above) > 1 and len(above[-2].filled) > 1:  # headings in groups, such as Pupil and Guardian
        found = {at: kind for at, kind in found.items() if is_about_pupils(_group(above[-2], at))} or found

    def columns(part: Part, chosen: bool = False) -> list[int]:
        fitting = [at for at, kind in found.items() if (kind.part, kind.chosen) == (part, chosen)]
        fitting = [at for at in fitting if found[at].pupil] or fitting
        return list({tuple(_column(body, at)): at for at in fitting}.values())

    def one(part: Part) -> list[int]:
        if len(usual := columns(part)) > 1:
            raise _ambiguous(usual, titles)
        # A bare "Preferred name" is a nickname. Brazil's "nome social" replaces the registered name.
        chosen = [at for at in columns(part, True) if part != "name" or "social" in folded(titles.cell(at))]
        return chosen + usual

    surnames = columns("last")
    if len({folded(titles.cell(at)) for at in surnames}) < len(surnames):
        raise _ambiguous(surnames, titles)
    if real := [at for at in surnames if "sobrenome" in folded(titles.cell(at))]:
        surnames = real  # in Brazil, an "apelido" is a nickname
    last = [[at] for at in surnames] if len(surnames) > 1 else [columns("last", True) + surnames]
    theirs = [at for part in ("whole", "name") for at in columns(part) if found[at].pupil]
    if columns("first") and any(last) and (not theirs or found[columns("first")[0]].pupil):
        return [one("first"), *last]
    if columns("whole") and (not theirs or theirs[0] in columns("whole")):
        return [one("whole")]
    if name := one("name"):
        gappy = [at for at in surnames if len(_column(body, at)) < 0.8 * len(body[:_SAMPLE])]
        nicknames = any("apelido" in folded(titles.cell(at)) for at in gappy)
        if nicknames and _share(_column(body, name[-1]), lambda cell: len(cell.split()) > 2) > 0.6:
            return [name]
        return [one("first"), name, *last] if not theirs else [name, *last]
    if not found:
        raise no_list("it has no names below its header", titles.where)
    return [one("first"), *last] if columns("first") or any(last) else [list(found)]


def _check_table(header: Row, body: Sequence[Row], names: int) -> None:
    if goods := [cell for cell in header.cells if folded(cell) in _GOODS]:
        raise no_list(f"it has a column {quoted(goods[0])}", header.where)
    spilt = [row for row in body if row.cell(len(header.cells)) and is_name(row.cell(names + 1))]
    if len(spilt) > len(body) / 2 and _share(_column(spilt, names), lambda cell: " " in cell) < 0.5:
        raise Mistake(
            "the list is ambiguous: this row has more cells than the header, so a name may be split in two",
            'Give each column a heading, or put quotes round a name with a comma, as in "Silva, Ana"',
            where=spilt[0].where,
        )


def _group(row: Row, column: int) -> str:
    """A merged cell has its text in its first column."""
    return next((cell for cell in reversed(row.cells[: column + 1]) if cell), "")


def _below_titles(rows: Sequence[Row]) -> tuple[Sequence[Row], Sequence[Row]]:
    usual = median_low(len(row.filled) for row in rows[-_SAMPLE:])
    numbered = _share([plain(row.filled[0]) for row in rows[:_SAMPLE]], is_name) < 0.5

    def is_title(row: Row) -> bool:
        text = plain(row.filled[0])
        if len(row.filled) < usual:
            return is_note(text) or (len(row.filled) == 1 and (usual > 2 or " " in text))
        return usual == 1 and (is_note(text) or (not numbered and bool(re.search(r"\d\w|\d[/-]", text))))

    if usual == 1 and len(rows) > 2 and re.fullmatch("[-=_*]{3,}", rows[1].filled[0]):
        rows = rows[2:]  # an underlined title
    start = next((index for index, row in enumerate(rows) if not is_title(row)), 0)
    return rows[:start], rows[start:]


def _by_looks(body: Sequence[Row]) -> Layout:
    width = min(MOST_COLUMNS, max(len(row.cells) for row in body))
    sample = [row for row in body[:_SAMPLE] if len(row.filled) > 1 or not is_note(row.filled[0])]
    columns = {at: [plain(cell) for cell in _column(sample, at)] for at in range(width)}
    _refuse_a_strange_header(body)
    full = {at: cells for at, cells in columns.items() if len(cells) > len(sample) / 2}
    full = {
        at: cells
        for at, cells in full.items()
        if _share(cells, is_category) < 0.7 and _share(cells, is_note) < 0.7
    }
    names = [at for at, cells in full.items() if _share(cells, is_name) >= 0.5]
    names = names or [at for at, cells in full.items() if _share(cells, is_numbered_name) >= 0.7]
    # The same few words all the way down are a class or a teacher.
    names = [at for at in names if len(set(full[at])) > len(full[at]) / 3] or names
    if not names or not any(map(_could_be_pupils, (full[at] for at in names))):
        raise no_list("no column looks like names")
    first_and_last = (
        len(names) == 2
        and names[1] == names[0] + 1
        and _share(full[names[0]], lambda cell: " " in cell) <= 0.5
    )
    if len(names) > 1 and not first_and_last:
        raise _ambiguous(names, body[0])
    return [[at] for at in names]


def _could_be_pupils(cells: Sequence[str]) -> bool:
    """With no header and no capitals, there is nothing else to tell names from any other words."""
    return not all(map(str.islower, cells)) or (len(cells) > 1 and all(map(is_name, cells)))


def _refuse_a_strange_header(body: Sequence[Row]) -> None:
    """A table of other things, or of other people, would otherwise pass for a list with no header."""
    top, rest = body[0], body[1:_SAMPLE]
    if len(top.filled) < 2 or any(re.search(r"[\d@]", cell) for cell in top.filled):
        return
    over_figures = any(
        not is_filler(cell)
        and len(figures := _column(rest, at)) > len(rest) / 2
        and all(re.search(r"[\d@]", f) for f in figures)
        for at, cell in enumerate(top.cells[:MOST_COLUMNS])
    )
    if over_figures or _share(top.filled, is_other_heading) > 0.5:
        raise Mistake(
            f"none of the headings ({', '.join(map(quoted, top.filled[:5]))}) is for pupils' names",
            "If this is a class list, head that column Name, or head two columns First name and Last name",
            where=top.where,
        )


def _is_labelled(row: Row, numbered: bool) -> bool:
    """A footer such as "Teacher:" has a name in its next cell."""
    label = row.filled[0]
    return label.endswith(":") or (
        numbered and label == row.cell(0) and len(row.filled) > 1 and is_note(label)
    )


def _without_notes(names: list[str]) -> list[str]:
    """Among the pupils, "Sum Yee" and "Tom Register" are pupils too. Only at the ends are they notes."""
    sure = [index for index, name in enumerate(names) if not is_note(name)]
    return names[sure[0] : sure[-1] + 1] if sure else []


def _pupil(row: Row, layout: Layout) -> str:
    cells = [next((row.cell(at) for at in choices if not is_filler(row.cell(at))), "") for choices in layout]
    parts = [plain(cell) for cell in cells if plain(cell)]
    whole = " ".join(parts)
    if not parts or is_subheading(whole) or (is_note(whole) and not is_name(whole)):
        return ""
    if all(heading(part) and folded(part) not in ("nina", "nino", "child") for part in parts):
        return ""
    name = first_name_first(parts[0])
    for index, part in enumerate(parts[1:]):
        if part.casefold().startswith(f"{name} ".casefold()) or f", {name}".casefold() in part.casefold():
            name = first_name_first(part)
        elif index or not name.casefold().endswith(f" {part}".casefold()):
            name = f"{name} {part}"
    if len(name) > LONGEST_NAME:
        cause = f"{quoted(name)} is longer than a name's limit of {LONGEST_NAME} letters"
        raise Mistake(cause, "Put one name on each line, and nothing else", where=row.where)
    if "??" in name or "\ufffd\ufffd" in name:
        cause = f"the letters of {quoted(name)} were lost when the file was saved"
        raise Mistake(cause, "Save the original again as CSV UTF-8 or as .xlsx", where=row.where)
    return name


def _ambiguous(columns: Sequence[int], row: Row) -> Mistake:
    listed = " and ".join(f"{column_name(at)} ({quoted(row.cell(at))})" for at in columns[:4])
    return Mistake(
        f"the list is ambiguous: columns {listed} could each hold the pupils' names",
        "Head the right one Pupil, or head two of them Pupil first name and Pupil last name",
        where=row.where,
    )


def _column(rows: Sequence[Row], at: int) -> list[str]:
    return [cell for row in rows[:_SAMPLE] if (cell := row.cell(at))]


def _share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, cells)) / len(cells) if cells else 0
