"""Reading CorefUD: mentions as brackets in the last column of CoNLL-U."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from rek_graph.entities.annotation import Entity, EntityType, Mention, type_of
from rek_graph.entities.treebank import FileSentence, mention_of
from rek_graph.errors import InputError
from rek_graph.model.positions import verse_id

FIELDS = "eid-etype-head-other"
MAX_MENTIONS_IN_A_SENTENCE = 2000

_BRACKET = re.compile(r"\([^()]+\)?|[^()]+\)")
_ID = re.compile(r"([^\s@\[\]\u2010-\u2015]{1,100})(?:\[(\d{1,4})/(\d{1,4})\])?")

log = logging.getLogger(__name__)


class _Part(NamedTuple):
    """A pair of brackets: a mention, or part `number` of the `total` that a discontinuous one has."""

    entity: str
    number: int
    total: int
    words: range
    values: dict[str, str]
    line: int


def has_coreference(blocks: Sequence[FileSentence]) -> bool:
    """Whether a file is CorefUD, and not a bare treebank."""
    return any(block.brackets or "global.Entity" in block.metadata for block in blocks)


def read_corefud(path: Path, blocks: Sequence[FileSentence]) -> list[Mention]:
    """A file's mentions. An entity has the first name and the first type that any of its mentions gives."""
    fields, document = FIELDS.split("-"), ""
    entities: dict[str, Entity] = {}
    mentions, strange_types = [], set()
    for block in blocks:
        fields = header.split("-") if (header := block.metadata.get("global.Entity")) else fields
        if not document or any(key.startswith("newdoc") for key in block.metadata):
            document = verse_id(block.sentence.position)
        for part, words in _joined(path, _parts(path, block, fields)):
            given = part.values.get("etype") or part.values.get("entity", "")
            name, attributes = _name_and_attributes(part.values)
            # GRP, the older kind of id, starts afresh in each document.
            key = part.entity if "eid" in fields else f"{document}.{part.entity}"
            if (kind := type_of(given)) is EntityType.UNKNOWN and given not in ("", kind.value, kind.value[0]):
                strange_types.add(given)
            known = entities.get(key, Entity(key, kind))
            entities[key] = Entity(key, kind if known.type is EntityType.UNKNOWN else known.type, known.name or name)
            mention = mention_of(block.sentence, words, known, _head(path, part, words))
            mentions.append(mention._replace(attributes=attributes))
    if strange_types:
        log.warning("%s: %s taken as the type `unknown`", path, ", ".join(sorted(strange_types)[:10]))
    return [mention._replace(entity=entities[mention.entity.id]) for mention in mentions]


def _parts(path: Path, block: FileSentence, fields: Sequence[str]) -> list[_Part]:
    opened: dict[str, list[int]] = defaultdict(list)
    parts: list[_Part] = []
    for word, line, value in block.brackets:
        if "".join(brackets := _BRACKET.findall(value)) != value:
            raise InputError(path, f"cannot read Entity={value[:80]}; it is written as (e1-person-1, e1) or both", line)
        for bracket in brackets:
            if bracket.startswith("("):
                parts.append(_opening(path, bracket.strip("()"), fields, word, line))
                opened[parts[-1].entity].append(len(parts) - 1)
            if bracket.endswith(")"):
                entity = parts[-1].entity if bracket.startswith("(") else bracket[:-1].partition("[")[0]
                if not opened[entity]:
                    raise InputError(
                        path, f"a mention of {entity[:80]} ends here, but none began in this sentence", line
                    )
                at = opened[entity].pop()
                parts[at] = parts[at]._replace(words=range(parts[at].words.start, word + 1))
        if len(parts) > MAX_MENTIONS_IN_A_SENTENCE:
            raise InputError(path, f"a sentence is limited to {MAX_MENTIONS_IN_A_SENTENCE:,} mentions", line)
    if unclosed := next((part for part in parts if not part.words), None):
        message = f"a mention of {unclosed.entity} begins here, but does not end in this sentence"
        raise InputError(path, message, unclosed.line)
    return parts


def _opening(path: Path, text: str, fields: Sequence[str], word: int, line: int) -> _Part:
    values = dict(zip(fields, text.split("-", len(fields) - 1), strict=False))
    if not (found := _ID.fullmatch(values.get("eid") or values.get("GRP", ""))):
        raise InputError(path, f"no entity id in ({text[:80]}, whose fields are {'-'.join(fields)}", line)
    return _Part(found[1], int(found[2] or 1), int(found[3] or 1), range(word, word), values, line)


def _joined(path: Path, parts: Sequence[_Part]) -> Iterator[tuple[_Part, list[int]]]:
    """Each mention's first part, and the words of all its parts."""
    waiting: dict[str, list[list[_Part]]] = defaultdict(list)
    for part in parts:
        begun = waiting[part.entity]
        if part.number == 1:
            begun.append([])
        fitting = (chain for chain in reversed(begun) if len(chain) == part.number - 1)
        if (chain := next(fitting, None)) is None:
            raise InputError(
                path, f"part {part.number} of a mention of {part.entity} follows no earlier part", part.line
            )
        chain.append(part)
        if part.number == part.total:
            begun.remove(chain)
            yield chain[0], sorted({word for member in chain for word in member.words})
    for first, *_ in (chain for begun in waiting.values() for chain in begun):
        raise InputError(path, f"this mention of {first.entity} lacks some of its {first.total} parts", first.line)


def _head(path: Path, part: _Part, words: Sequence[int]) -> int | None:
    if not (head := part.values.get("head")):
        return None
    if not re.fullmatch(r"[0-9]{1,9}", head) or not 1 <= int(head) <= len(words):
        message = (
            f"the head of this mention of {part.entity} must be a number from 1 to {len(words)}, not {head[:20]!r}"
        )
        raise InputError(path, message, part.line)
    return words[int(head) - 1]


def _name_and_attributes(values: dict[str, str]) -> tuple[str, str]:
    """The entity's name, and the mention's remaining fields in the form of `other`."""
    others = dict(item.partition(":")[::2] for item in values.get("other", "").split(",") if item)
    own_fields = {field: value for field, value in values.items() if field not in (*FIELDS.split("-"), "GRP", "entity")}
    others |= {field: value.replace(",", "%2C") for field, value in own_fields.items() if value}
    name = unquote(others.pop("name", "") or others.get("identity", ""))
    return name, ",".join(f"{key}:{value}" if value else key for key, value in others.items()).replace("-", "%2D")
