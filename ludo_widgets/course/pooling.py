"""`pool_rolls`: a class's real rolls, from files as spreadsheets save them."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path

from ..support.errors import LudoError, is_list, shown, truth_of
from ..support.files import FilePath, checked_path, plain_letters, read_text
from ..support.wording import plural
from .rolling import FACES
from .tallies import Tally

SIZE_LIMIT = 2_000_000  # bytes in a file
MOST_FILES = 500
MOST_COLUMNS, MOST_CELLS = 5000, 1_000_000

_DELIMITERS = "\t;,|"
_NUMBER = re.compile(r"""['=]?"?\+?(\d{1,9}(?:[.,]\d{0,15})?(?:[eE][-+]?\d{1,2})?)"?""")
_SPOILT = re.compile(r"(?i)nan|-?inf|n/?a|#\w.*[!?a]|\?+|one|two|three|four|five|six|(about|maybe|[-~])? ?\d[\d.,]*\??")
_ROLL = re.compile(r"\b(rolls?|throws?|results?|die|dice|faces?|outcomes?|scores?|values?)(\b|\d)")
_COUNT = re.compile(r"((roll|throw) )?counts?|frequency|freq|tally|times|how many|how often")
_OTHER = re.compile(
    r"((roll|throw|student|pupil|row|trial|die|dice) ?)?(id|no|nr|num|number|#)|(first |last |student )?names?"
    r"|student|pupil|player|pair|who|class|group|team|table|seat|period|year|grade|age|trial|try|attempt|index|row"
    r"|date|time|timestamp|e ?mail( address)?|notes?|comments?|sixes|unnamed 0"
)
_FACES_ALONE = ("face", list(FACES))
_SUMMARY = re.compile(r"(grand |class )?(totals?|sum|mean|average)\b.*")


def pool_rolls(*files: FilePath | Iterable[FilePath], counts: bool | None = None) -> Tally:
    """Add up the rolls in CSV files, or in a folder of them.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> from ludo_widgets.course import pool_rolls
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "rolls.csv").write_text("Our rolls\\n\\nName;Roll 1;Roll 2\\nLeft;6;2\\nRight;6;5\\n")
    ...     pooled = pool_rolls(folder)
    >>> pooled.total, pooled[6]
    (4, 2)

    The rolls may run across or down. Titles, names, row numbers, totals and empty cells are passed over. A table of
    counts has the headings Face and Count, or the headings 1 to 6; where those could also number six rolls, say
    which with `counts`. A cell that is no roll raises `LudoError`, naming its row.
    """
    paths, counts = _paths(files), None if counts is None else truth_of("counts", counts)
    pooled = Counter(dict.fromkeys(FACES, 0))
    for path in paths:
        pooled.update(_Sheet(path).rolls(counts))
    return Tally(pooled, f"The pooled rolls, from {plural(len(paths), 'file')}", "face")


def _paths(files: Iterable[object]) -> list[Path]:
    found: dict[str, Path] = {}
    lists = (each if is_list(each) and not isinstance(each, bytes | io.IOBase) else [each] for each in files)
    for name in chain.from_iterable(lists):
        if not isinstance(name, str | os.PathLike):
            raise LudoError(f'Give the name of a file or a folder, such as "rolls.csv", not {shown(name)}.')
        path = checked_path(name)
        inside = (each for each in path.glob("[!.~]*") if each.suffix.lower() in (".csv", ".tsv", ".txt"))
        found |= {os.path.realpath(each): each for each in (sorted(inside) if os.path.isdir(path) else [path])}  # noqa: PTH112
    if not 1 <= len(found) <= MOST_FILES:
        raise LudoError(f"Give 1 to {MOST_FILES} CSV files, or a folder with them in. There are {len(found):,} here.")
    return list(found.values())


@lru_cache(maxsize=256)  # a sheet holds the same few cells over and over
def _number(cell: str) -> int | None:
    """A whole number, however the cell was formatted: 3, 3.00, 3,0 or 3.0E+00."""
    found = _NUMBER.fullmatch(cell)
    value = float(found[1].replace(",", ".")) if found else 0.5
    return int(value) if value.is_integer() else None


@lru_cache(maxsize=256)
def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", cell.lower()))


@dataclass(frozen=True)
class _Row:
    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def numbers(self) -> list[int]:
        return [number for cell in self.cells if (number := _number(cell)) is not None]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_heading(self) -> bool:
        """Words that name columns, or a label followed by 1, 2, 3 and so on."""
        words, numbers = [_words(cell) for cell in self.cells], self.numbers
        if not numbers:
            return any(_ROLL.search(each) or _OTHER.fullmatch(each) for each in words) and not self.has_rolls
        labelled = not words[0] or _OTHER.fullmatch(words[0]) or _ROLL.fullmatch(words[0])
        return numbers == list(range(1, len(numbers) + 1)) and (len(numbers) > 6 or bool(labelled and numbers[2:]))

    @property
    def has_rolls(self) -> bool:
        """Good ones or spoilt ones: a spoilt first roll must not pass for a title."""
        return bool(self.numbers) or any(_SPOILT.fullmatch(cell) for cell in self.cells)

    @property
    def is_aside(self) -> bool:
        """A total, or a row of remarks in brackets."""
        return bool(_SUMMARY.fullmatch(_words(self.filled[0]))) or all(cell[0] in "([" for cell in self.filled)


class _Sheet:
    """One file, as a row of headings (which may be empty) and the rows under it."""

    def __init__(self, path: Path) -> None:
        self._name = path.name
        rows = [row for row in self._split(read_text(path, SIZE_LIMIT)) if row.filled and not row.is_aside]
        start = self._start(rows)
        self._head = rows[start - 1] if start else _Row(0, ())
        self._rows = [row for row in rows[start:] if row.cells != self._head.cells]
        self._width = max((len(row.cells) for row in self._rows), default=0)
        if self._head.filled == [self._head[0]] and any(row.filled[1:] for row in self._rows):
            self._head = _Row(0, ())  # a title over several columns
        self._has_counts = any(_COUNT.fullmatch(_words(cell)) for cell in self._head.cells)
        if self._width > MOST_COLUMNS:
            raise LudoError(f"{self._name} has {self._width:,} columns, and the limit is {MOST_COLUMNS:,}.")
        if self._width * len(self._rows) > MOST_CELLS:
            size = f"{len(self._rows):,} rows, the longest of {self._width:,} cells"
            raise LudoError(f"{self._name} has {size}, and the limit is {MOST_CELLS:,} cells, counting empty ones.")

    def _split(self, text: str) -> Iterator[_Row]:
        if text.startswith("PK\x03\x04") or "\0" in text:
            raise LudoError(f"{self._name} is not a CSV file. In the spreadsheet, use Save As or Download, and CSV.")
        text = plain_letters(text).replace("\u200b", "").replace("\ufeff", "").rstrip("\x1a")
        text = re.sub(r"(?m)^(?:sep=.|# .*)$", "", text)
        lines = [line for line in text.split("\n") if re.search(r"\d", line)]
        most = max(sum(mark in line for line in lines) for mark in _DELIMITERS)
        delimiter = next(mark for mark in _DELIMITERS if sum(mark in line for line in lines) >= most / 2)
        if not most and re.search(r"(?m)^ *\d +\d\b", text):
            delimiter = " "
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for line, cells in enumerate(reader, 1):
                if cells:
                    yield _Row(line, tuple("" if cell.strip() in ("-", "–") else cell.strip() for cell in cells))
        except csv.Error as error:
            raise LudoError(f"{self._name}, row {reader.line_num}: {error}. Is a quotation mark missing?") from None

    def _start(self, rows: list[_Row]) -> int:
        """Where the rolls begin: under the headings, or else at the first row that has one."""
        for i, (row, after) in enumerate(pairwise(rows[:20])):
            under_titles = i < 4 and all(len(above.numbers) < 2 for above in rows[:i])  # such as "Period, 3"
            is_first = not any(above.has_rolls for above in rows[:i])
            if row.is_heading and row.filled[1:] and not after.is_heading and (is_first or under_titles):
                return i + 1
        return next((i for i, row in enumerate(rows) if row.has_rolls), len(rows))

    def rolls(self, counts: bool | None) -> Counter[int]:
        columns = self._columns()
        times = [column for column in columns if _COUNT.fullmatch(_words(self._head[column]))]
        found: Counter[int] = Counter()
        if len(times) == 1 and len(columns) == 2:
            (faces,) = set(columns) - set(times)
            for row in (row for row in self._rows if row[faces] or row[times[0]]):
                found[self._roll(row, faces)] += self._count(row, times[0])
        elif [(_words(self._head[c]), [_number(row[c]) for row in self._rows]) for c in columns] == [_FACES_ALONE]:
            raise LudoError(f"{self._name} lists the faces, but not how often each came up. Add a column called Count.")
        elif self._is_counts(columns, counts):
            for row in self._rows:
                found.update({face: self._count(row, column) for face, column in zip(FACES, columns, strict=True)})
        else:
            found.update(self._roll(row, column) for row in self._rows for column in columns if row[column])
        if not found.total():
            raise LudoError(f"{self._name} has no rolls in it. Put one number from 1 to 6 in each cell.")
        return found

    def _columns(self) -> list[int]:
        """Those that hold rolls or counts: not names, totals or the numbers of the rows."""
        kept = []
        for column in range(self._width):
            heading, cells = _words(self._head[column]), [row[column] for row in self._rows if row[column]]
            numbers = [number for cell in cells if (number := _number(cell)) is not None]
            is_faces = heading == "number" and self._width == 2 and self._has_counts
            if (_OTHER.fullmatch(heading) or _SUMMARY.fullmatch(heading)) and self._width > 1 and not is_faces:
                continue
            has_digits = numbers or any(cell[0].isdigit() and _SPOILT.fullmatch(cell) for cell in cells)
            if (has_digits or self._expects_numbers(heading)) and not self._numbers_the_rows(column, numbers):
                kept.append(column)
        has_roll_heading = any(_ROLL.search(_words(self._head[column])) for column in kept)
        return [column for column in kept if not (has_roll_heading and self._is_extra(column))]

    def _is_extra(self, column: int) -> bool:
        """Whether it is about something else, in a sheet whose rolls have headings that say so."""
        heading = _words(self._head[column])
        if not heading or self._expects_numbers(heading):
            return False
        if all(_number(row[column]) in FACES for row in self._rows if row[column]):
            raise LudoError(
                f"{self._name}, row {self._head.line}, column {column + 1}: are the numbers under "
                f"{shown(self._head[column])} rolls? If so, put Roll in that heading. If not, delete the column."
            )
        return True

    def _expects_numbers(self, heading: str) -> bool:
        return bool(self._width == 1 or _ROLL.search(heading) or _COUNT.fullmatch(heading) or heading[:1].isdigit())

    def _numbers_the_rows(self, column: int, numbers: list[int]) -> bool:
        counts_up = any(numbers == list(range(first, first + len(numbers))) for first in (0, 1))
        titled = bool(self._head.cells) and _words(self._head[column]) in ("", "roll", "throw") and len(numbers) > 2
        return counts_up and self._width > column + 1 and not self._has_counts and (len(numbers) > 6 or titled)

    def _is_counts(self, columns: list[int], counts: bool | None) -> bool:
        headings = [_words(self._head[column]) for column in columns]
        if headings == ["1s", "2s", "3s", "4s", "5s", "6s"]:
            return True
        if counts and len(columns) != len(FACES):
            raise LudoError(f"{self._name}: counts need six columns, for the faces 1 to 6, not {len(columns)}.")
        if counts is None and [_number(self._head[column]) for column in columns] == list(FACES):
            raise LudoError(
                f"{self._name}, row {self._head.line}: the headings 1 to 6 could be the faces, or six rolls. "
                "Add counts=True if the cells say how often each face came up, or counts=False if they are rolls."
            )
        return bool(counts)

    def _roll(self, row: _Row, column: int) -> int:
        number = _number(row[column])
        if number is None or number not in FACES:
            raise self._problem(row, column, "a roll. Write one number from 1 to 6, or leave the cell empty")
        return number

    def _count(self, row: _Row, column: int) -> int:
        number = _number(row[column] or "0")
        if number is None or re.fullmatch(r"\d+[.,]000", row[column]):
            raise self._problem(row, column, "a count. Write a whole number, with no separators")
        return number

    def _problem(self, row: _Row, column: int, wanted: str) -> LudoError:
        return LudoError(f"{self._name}, row {row.line}, column {column + 1}: {shown(row[column])} is not {wanted}.")
