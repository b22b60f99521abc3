# SPDX-License-Identifier: Apache-2.0
"""Records from paragraphs of `name = value`, with the values that are given once for several of them.

A paragraph is a record if it completes what a record needs, or holds an operand and a result. Results
alone belong to the record above, if that lacks them. Any other paragraph is shared by the records that
follow, up to the next header; one that no record turns out to use is an incomplete record after all.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from coprime.errors import InputError
from coprime.inputs.paragraphs import Header, Paragraph, paragraphs
from coprime.inputs.record import MOST_SHARED, Found, Shape, Wanted, field_key, overlaid

_MOST_OTHERS = 64


def rsp_records(lines: Iterator[str], name: str, wanted: Wanted) -> Iterator[Found]:
    """Each record, with the values that it shares."""
    reader = _Reader(name, wanted)
    for item in paragraphs(lines, name, wanted.limit):
        yield from reader.header(item) if isinstance(item, Header) else reader.paragraph(item)
    yield from reader.end()


@dataclass
class _Offer:
    """A shared paragraph that no record has used yet."""

    paragraph: Paragraph
    needed: set[str]
    """The needed names that it holds."""


class _Reader:
    def __init__(self, name: str, wanted: Wanted) -> None:
        self._name, self._wanted = name, wanted
        self._shared: dict[str, str] = {}
        self._above_headers: dict[str, str] | None = None  # What is shared by the whole file.
        self._offers: list[_Offer] = []
        self._section, self._in_headers = "", False
        self._last: Found | None = None  # Held back, since its results may follow.
        self._may_extend_last = False
        self._others: list[str] = []
        self._had_own: set[str] = set()  # The needed names that records have given for themselves.
        self._between: dict[str, int] = {}  # Names that stood between two records, and near which line.

    def header(self, header: Header) -> Iterator[Found]:
        if self._above_headers is None:
            self._above_headers = self._shared
        elif not self._in_headers:
            yield from self._withdraw(self._offers)
            self._shared, self._section = self._above_headers, ""
        self._share(header.fields)
        self._section = f"{self._section},{header.text}".removeprefix(",")[-1024:]
        self._in_headers = True

    def paragraph(self, paragraph: Paragraph) -> Iterator[Found]:
        self._in_headers = False
        own, whole = self._wanted.view(paragraph.fields), self._wanted.view(self._with_shared(paragraph))
        shape = self._wanted.shape_of(whole)
        needed, results = own.held(shape.needed), own.held(shape.results)
        is_whole = whole.held(shape.needed) == set(shape.needed)
        is_cut = paragraph.follows_cut or paragraph.cut_by is not None
        if (is_whole or results or is_cut) if needed else self._wanted.is_met_by(paragraph.fields):
            self._check_boundary(paragraph, shape)
            yield from self._record(paragraph, needed)
        elif results and self._extends_last(paragraph, results):
            pass
        elif own.held([*self._wanted.all_names, *self._wanted.settings]):
            keys = set(map(field_key, paragraph.fields))
            replaced = [each for each in self._offers if keys & set(map(field_key, each.paragraph.fields))]
            yield from self._withdraw(replaced)
            self._share(paragraph.fields)
            self._offers.append(_Offer(paragraph, needed))
        else:
            self._others = list(dict.fromkeys([*self._others, *paragraph.fields]))[:_MOST_OTHERS]

    def end(self) -> Iterator[Found]:
        yield from self._withdraw(self._offers)
        if self._last:
            self._last.others += self._others
            yield self._last
        elif self._others:  # No name was known: the caller can say which it has and which it needs.
            yield Found(1, {}, others=self._others)

    def _share(self, fields: dict[str, str]) -> None:
        self._shared, self._may_extend_last = overlaid(self._shared, fields), False
        if len(self._shared) > MOST_SHARED:
            raise InputError(f"{self._name} is past the limit of {MOST_SHARED} values that records share")

    def _with_shared(self, paragraph: Paragraph) -> dict[str, str]:
        return overlaid(self._shared, paragraph.fields)

    def _record(self, paragraph: Paragraph, needed: set[str]) -> Iterator[Found]:
        yield from self._withdraw(
            [each for each in self._offers if self._is_sibling(each, paragraph, needed)]
        )
        self._offers = [each for each in self._offers if each.needed and each.needed <= needed]
        self._had_own |= needed
        fields = self._with_shared(paragraph)
        yield from self._hold(Found(paragraph.line, fields, shared=fields.keys() - paragraph.fields.keys()))
        self._may_extend_last = True

    def _is_sibling(self, offer: _Offer, record: Paragraph, needed: set[str]) -> bool:
        """Whether a paragraph is written as the records are, with a `COUNT` say, and so is one of them."""
        common = self._wanted.view(dict.fromkeys(offer.paragraph.fields.keys() & record.fields.keys()))
        has_label = len(common.fields) > len(common.held(self._wanted.all_names))
        return bool(offer.needed and (has_label or offer.needed & needed & self._had_own))

    def _extends_last(self, paragraph: Paragraph, results: set[str]) -> bool:
        if not (self._last and self._may_extend_last) or self._wanted.view(self._last.fields).held(results):
            return False
        self._last.fields = overlaid(paragraph.fields, self._last.fields)
        return True

    def _withdraw(self, offers: list[_Offer]) -> Iterator[Found]:
        for offer in offers:
            line, fields = offer.paragraph.line, offer.paragraph.fields
            if not offer.needed:
                raise InputError(
                    f"{self._name} line {line}: no record uses this paragraph; "
                    "join it to its record, or put it above those that share it"
                )
            self._shared = {name: value for name, value in self._shared.items() if name not in fields}
            self._may_extend_last = False
            yield from self._hold(Found(line, fields))
        self._offers = [each for each in self._offers if each not in offers]

    def _hold(self, found: Found) -> Iterator[Found]:
        if self._last:
            yield self._last
        found.section, found.others, self._others = self._section, self._others, []
        self._last = found

    def _check_boundary(self, paragraph: Paragraph, shape: Shape) -> None:
        """With no blank line or label between records, a field at the join could be either's.

        It is the earlier record's if the last record has one too.
        """
        own = self._wanted.view(paragraph.fields)
        if paragraph.cut_by is None:
            for name in self._between.keys() - own.held(self._between):
                raise InputError(
                    f"{self._name} line {self._between[name]}: {name} could belong to this record "
                    "or the next; put a blank line between records"
                )
            self._between = {}
        elif any(paragraph.cut_by in own.keys_of(name) for name in shape.names):
            place = {key: i for i, key in enumerate(paragraph.fields)}
            places = {name: place[own.keys_of(name)[0]] for name in own.held(shape.names)}
            end = max((places[name] for name in shape.needed if name in places), default=len(place))
            self._between = {name: paragraph.line for name in places if places[name] > end} | self._between
