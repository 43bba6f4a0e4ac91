"""Seeded queries over the whole embedded subset of Cypher.

Each query has one right answer: whatever is cut or collected in order is first sorted by all its columns.
"""

import itertools
import json
import random
import re
from collections import Counter

from rek_graph.store import schema

MOST_ROWS = 15_000
TEXT, INTEGER, FLOAT, BOOLEAN = "STRING", "INT64", "DOUBLE", "BOOLEAN"
SCALARS = [TEXT, INTEGER, FLOAT, BOOLEAN]
PATTERNS = [
    *("ו.*", ".{3}", "[א-ה].+ם", "(?i)rUTh.*", r"\\d+", r"[^\\d]+", ".*(ים|ות)", r"\\u05d5.*", r".*\\.1\\..*"),
    *("^ה.*$", r"\\S+\\s\\S+", "", "(?:.ו)+.?", r"[\\w.#]*?", ".{2,4}"),
]
ODD = {
    TEXT: ["", "ו", "י", " ", "4", "it's", "\\", "ֹ", "ה", ".1"],
    INTEGER: [0, 1, 2, 3, 7, -1, 1000],
    FLOAT: [0.5, 1.0, 2.25, -1.5, 100.0],
}


class Survey:
    """What the graph holds: values to ask for, and how fast a pattern's rows grow."""

    def __init__(self, graph):
        self.sizes, self.values, self.steps = {}, {}, {}
        for label, table in schema.nodes().items():
            if label != "RekGraph":
                self._sample(graph, table, f"(x:{label})")
        for name, table in schema.relationships().items():
            if self._sample(graph, table, f"()-[x:{name}]->()"):
                pairs = graph.run(f"MATCH (a)-[:{name}]->(b) RETURN a.id, b.id", {}).rows
                for end, (here, there) in enumerate([(table.source, table.target), (table.target, table.source)]):
                    spread = sum(n * n for n in Counter(pair[end] for pair in pairs).values()) / len(pairs)
                    self.steps.setdefault(here, []).append((name, not end, there, spread))

    def _sample(self, graph, table, pattern):
        columns = ", ".join(["1", *(f"x.`{name}`" for name in table.properties)])
        if rows := sorted(graph.run(f"MATCH {pattern} RETURN {columns}", {}).rows, key=repr):
            self.sizes[table.name] = len(rows)
            some = random.Random(0).sample(rows, min(60, len(rows)))
            for at, (name, declared) in enumerate(table.properties.items(), 1):
                if all(len(str(row[at])) < 2000 for row in some):
                    self.values.setdefault(table.name, {})[name] = declared.type, [row[at] for row in some]
            self.values.setdefault(table.name, {})
        return rows


def literal(value):
    return f"({value})" if type(value) in (int, float) and value < 0 else json.dumps(value, ensure_ascii=False)


class Query:
    """Writes one query. `scope` has each name's type or label, `open` the lists in no order, `nullable` the nodes."""

    def __init__(self, survey, seed):
        self.survey, self.rng, self.numbers = survey, random.Random(seed), itertools.count()
        self.pick, self.rows = self.rng.choice, 1
        self.scope, self.open, self.nullable, self.sorted = {}, set(), set(), False
        clauses = [self.unwind()] if self.chance(0.1) else []
        clauses.append(self.match())
        for _ in range(self.pick([0, 0, 1, 1, 1, 2, 2, 3])):
            clauses.append(self.pick([self.match, self.optional, self.unwind, *[self.projection] * 3])())
        self.text = " ".join([*clauses, self.projection("RETURN")])
        if "ORDER BY" not in self.text and "collect" not in self.text and "avg" not in self.text and self.chance(0.05):
            self.text += f" UNION {self.pick(['', 'ALL '])}{self.text}"

    def chance(self, p):
        return self.rng.random() < p

    def name(self, kind, stem="x"):
        self.scope[name := f"{stem}{next(self.numbers)}"] = kind
        return name

    def nodes(self):
        return [name for name, kind in self.scope.items() if kind in schema.nodes() and name not in self.nullable]

    def match(self, word="MATCH"):
        if self.rows > 100 and not self.nodes():
            return self.projection()
        self.sorted = False
        before, tests = set(self.scope), []
        paths = [self.path(tests) for _ in range(self.pick([1, 1, 1, 2]) if word == "MATCH" else 1)]
        new = [name for name in self.scope if name not in before]
        for _ in range(self.pick([0, 0, 1, 1, 1, 2])):
            tests.append(self.test(2, subqueries=word == "MATCH", focus=new if self.chance(0.6) else None))
        if word != "MATCH":
            self.nullable.update(new)
        return f"{word} {', '.join(paths)}" + (f" WHERE {' AND '.join(tests)}" if tests else "")

    def optional(self):
        return self.match("OPTIONAL MATCH")

    def path(self, tests):
        if self.nodes() and (self.rows > 100 or self.chance(0.7)):
            start = self.pick(self.nodes())
            text, label, least = f"({start})", self.scope[start], 1
        else:
            labels = [label for label in self.survey.sizes if label in schema.nodes()]
            label, least = self.pick(labels + ["Witness"] * 8 + ["Token", "Verse", "Reading", "Testimony"] * 2), 0
            text = self.start(label, tests)
        for _ in range(self.pick([least, 1, 1, 2, 2, 3])):
            if not self.steps(label):
                break
            kind, rightward, label, spread = self.pick(self.steps(label))
            self.rows *= spread
            hops = self.pick(["", "", "*2", "*0..2", "*..3", "*31..33"]) if kind == "NEXT" and self.rows < 100 else ""
            name = "" if hops or self.chance(0.3) else self.name(kind, "r")
            inside = f"{name}:{kind}{hops or self.braces(kind, name)}"
            arrow = f"-[{inside}]->" if rightward else f"<-[{inside}]-"
            same = [name for name in self.nodes() if self.scope[name] == label]
            end = self.pick(same) if same and self.chance(0.1) else self.name(label, "n")
            text += arrow if kind == "NEXT" or self.chance(0.9) else f"-[{inside}]-"
            text += f"({end}{self.pick(['', f':{label}'])}{self.braces(label, end)})"
        return text

    def start(self, label, tests):
        """A node that is joined to the earlier rows by a value, or named by its id, where there would be too many."""
        size, verses = self.survey.sizes[label], [name for name in self.nodes() if self.scope[name] == "Verse"]
        name, ids = self.name(label, "n"), self.survey.values[label]["id"][1]
        if verses and "verse_id" in self.survey.values[label]:
            tests.append(f"{name}.verse_id = {self.pick(verses)}.id")
            self.rows *= 10
        elif self.rows * size > MOST_ROWS or self.chance(0.8 if label == "Witness" else 0.25):
            ids = ["4", "18", "19"] if label == "Witness" and self.chance(0.8) else ids
            if self.chance(0.7):
                return f"({name}:{label} {{id: {literal(self.pick(ids))}}})"
            tests.append(f"{name}.id IN {literal(self.rng.choices(ids, k=2))}")
            self.rows *= 2
        else:
            self.rows *= size
        return f"({name}:{label})"

    def steps(self, label):
        steps = [
            step for step in self.survey.steps.get(label, []) if self.rows * step[3] <= max(MOST_ROWS, self.rows * 1.2)
        ]
        return steps + [step for step in steps if step[0] in ("ATTESTS", "HAS_READING")] * 3

    def braces(self, label, name=""):
        few = [
            (key, values)
            for key, (kind, values) in self.survey.values[label].items()
            if kind in SCALARS and len(set(values)) < 5 and None not in values
        ]
        if not few or self.chance(0.88):
            return ""
        key, values = self.pick(few)
        if name and self.chance(0.3):
            return f" WHERE {name}.`{key}` <> {literal(self.pick(values))}"
        return f" {{`{key}`: {literal(self.pick(values))}}}"

    def unwind(self):
        kind = self.pick([TEXT, TEXT, INTEGER])
        stored = self.leaves(f"{kind}[]")
        members = self.pick(stored)[0] if stored and self.rows < 5000 else literal(self.rng.choices(ODD[kind], k=2))
        if kind == INTEGER and self.chance(0.4):
            members = self.filled("range(1, N)", 0, None)
        self.rows *= 3 if members[0] == "[" else 30
        self.sorted &= members not in self.open
        return f"UNWIND {members} AS {self.name(kind)}"

    def leaves(self, kind, focus=None):
        """The names and properties of a type, each with some of its values."""
        found = [(name, []) for name, held in self.scope.items() if held == kind] * 6
        for name, label in self.scope.items():
            if focus is None or name in focus:
                found += [
                    (f"{name}.`{key}`", values)
                    for key, (held, values) in self.survey.values.get(label, {}).items()
                    if held == kind
                ]
        return found

    def value(self, kind, depth, focus=None):
        if kind == BOOLEAN and depth:
            return self.test(depth - 1, focus=focus)
        if not depth or self.chance(0.5):
            leaves = self.leaves(kind, focus)
            return (
                self.pick(leaves)[0]
                if leaves and self.chance(0.98)
                else literal(self.pick(ODD.get(kind, [True, False])))
            )
        forms = {
            TEXT: [
                *("(T + T)", "(T + I)", "left(T, 2)", "right(T, 3)", "substring(T, 1, 2)", "substring(T, 3)"),
                *("replace(T, 'ו', '')", "replace(T, '.', T)", "toLower(T)", "toUpper(T)", "toString(I)"),
                *("L[0]", "L[2]", "L[-2]", "head(L)", "last(L)", "coalesce(T, T)", "CASE WHEN B THEN T END"),
                *("CASE T WHEN 'both' THEN T WHEN '' THEN 'x' ELSE T END", "head(L[1..3])"),
                *("trim(T)", "ltrim(' ' + T)", "rtrim(T + ' ')", "L[I % 4]", "substring(T, N, 2)", "right(T, N)"),
                *("split(T, 'ו')[1]", "last(split(T, ', '))", "split(T + '.', '')[N]"),
            ],
            INTEGER: [
                *("(I + I)", "(I - I)", "(I * 3)", "(I / 7)", "(I % 1000)", "(-I)", "abs(I)", "size(T)", "size(M)"),
                *("toInteger(F)", "toInteger(T)", "coalesce(I, 0)", "CASE WHEN B THEN I ELSE I END", "size(L[..2])"),
                "CASE WHEN B THEN 1 WHEN B THEN null ELSE 0 END",
                *("toInteger(B)", "size(range(N, N))", "range(-1, N)[N]"),
            ],
            FLOAT: [
                *("toFloat(I)", "(I * 0.5)", "(100.0 * I / (abs(I) + 1))", "(F + I)", "(F - F)", "round(F)", "ceil(F)"),
                *("round(I % 1000 / 200.0, 2)", "round(F, 1)", "floor(F)", "abs(F)", "coalesce(F, 0)"),
            ],
        }
        return self.filled(self.pick(forms[kind]), depth - 1, focus)

    def filled(self, form, depth, focus):
        """The form with an expression for each capital that stands alone: L a list in order, M any, N a count."""

        def part(letter):
            if letter == "N":
                return self.filled("coalesce(abs(I % 5), 0)", 0, focus)
            if letter in "LM":
                lists = [name for name, _ in self.leaves(f"{TEXT}[]") if letter == "M" or name not in self.open]
                return self.pick(
                    [*lists, *lists, *lists, self.filled(self.pick(["split(T, '.')", "['4', T]"]), 0, focus)]
                )
            return self.value({"T": TEXT, "I": INTEGER, "F": FLOAT, "B": BOOLEAN}[letter], depth, focus)

        return re.sub(r"\b[TIFBLMN]\b", lambda found: part(found[0]), form)

    def test(self, depth, subqueries=False, focus=None):
        if subqueries and self.nodes() and self.chance(0.25):
            return self.subquery(
                self.pick(["EXISTS {{ {} }}", "NOT EXISTS {{ {} }}", "COUNT {{ {} }} > 1", "COUNT {{ {} }} = 0", ""])
            )
        if depth and self.chance(0.25):
            one, other = (self.test(depth - 1, subqueries, focus) for _ in "12")
            return self.pick([f"({one} OR {other})", f"({one} AND {other})", f"(NOT {one})", f"({one} XOR {other})"])
        kind = self.pick([TEXT, TEXT, TEXT, INTEGER, INTEGER, FLOAT, BOOLEAN])
        if (leaves := self.leaves(kind, focus)) and self.chance(0.55):
            name, values = self.pick(leaves)
            values = [value for value in values if value is not None] or ODD.get(kind, [True])
            if self.chance(0.25):
                members = self.rng.choices(values + [None] * self.chance(0.1), k=self.pick([0, 1, 3, 9]))
                return f"({name} IN {literal(members)})"
            return f"({name} {self.pick(['=', '<>', '<>', '<', '>', '<=', '>='])} {literal(self.pick(values))})"
        elements = [name for name, held in self.scope.items() if held in self.survey.sizes]
        if elements and self.chance(0.15):
            one = self.pick(elements)
            other = self.pick([name for name in elements if self.scope[name] == self.scope[one]])
            return self.pick([f"({one} IS NULL)", f"({one} IS NOT NULL)", f"({one} <> {other})", f"({one} = {other})"])
        forms = [
            *("T <> T", "T < T", "I >= I", "I = I", "F > I", "T IS NULL", "I IS NOT NULL", "T STARTS WITH T", "B"),
            *(
                "T ENDS WITH T",
                "T CONTAINS T",
                "T CONTAINS 'ו'",
                "NOT T ENDS WITH ''",
                "T IN M",
                "'4' IN M",
                "NOT T IN M",
            ),
            *(
                "M <> []",
                "isEmpty(T)",
                "I IN [I, 1]",
                "all(s IN ['4', '18'] WHERE s IN M)",
                "any(s IN M WHERE s IN ['4', '19'])",
            ),
            *("any(s IN M WHERE s IN M)", "all(s IN M WHERE s IN M)", "none(s IN M WHERE s IN M)", "I < I <= I"),
            *("none(s IN ['ו', 'י'] WHERE T STARTS WITH s)", f"T =~ '{self.pick(PATTERNS)}'"),
        ]
        return f"({self.filled(self.pick(forms), min(depth, 1), focus)})"

    def subquery(self, form):
        scope, nullable, rows = dict(self.scope), set(self.nullable), self.rows
        if form:
            text = form.format(self.match("MATCH "))
        elif steps := self.steps(scope[start := self.pick(self.nodes())]):
            kind, rightward, label, _ = self.pick(steps)
            arrow = f"-[:{kind}{self.braces(kind)}]->" if rightward else f"<-[:{kind}]-"
            text = f"{self.pick(['', 'NOT '])}({start}){arrow}(:{label}{self.braces(label)})"
        else:
            text = "true"
        self.scope, self.nullable, self.rows, self.sorted = scope, nullable, rows, False
        return f"({text})"

    def projection(self, word="WITH"):
        grouped, last = self.chance(0.6), word == "RETURN"
        distinct, items = not grouped and self.chance(0.25), []
        for _ in range(self.pick([0, 1, 1, 2] if grouped else [1, 2, 3])):
            elements = [name for name, held in self.scope.items() if held in self.survey.sizes]
            lists = [name for name, _ in self.leaves(f"{TEXT}[]") if name not in self.open or not (grouped or distinct)]
            if elements and self.chance(0.1 if last else 0.55):
                items.append((name := self.pick(elements), self.scope[name]))
            elif lists and self.chance(0.2):
                items.append((self.pick(lists), f"{TEXT}[]"))
            elif self.nodes() and self.chance(0.06):
                items.append(
                    self.pick([(self.subquery("COUNT {{ {} }}"), INTEGER), (self.subquery("EXISTS {{ {} }}"), BOOLEAN)])
                )
            else:
                items.append(
                    (self.value(kind := self.pick([TEXT, TEXT, TEXT, INTEGER, INTEGER, FLOAT, BOOLEAN]), 2), kind)
                )
        keys = len(items)
        items += [self.aggregate(last) for _ in range(self.pick([1, 1, 2, 3]) * grouped)]
        self.scope, written, sort = {}, [], []
        for at, (text, kind) in enumerate(items):
            is_open = text in self.open or ("collect" in text and kind.endswith("[]") and not self.sorted)
            name = self.name(kind, "open" if is_open else "x")
            self.open.update([name] * is_open)
            self.nullable.update([name] * (text in self.nullable))
            written.append(f"{text} AS {name}")
            if kind in SCALARS or kind in schema.nodes():
                sort.append(f"{name}{'.id' * (kind not in SCALARS)}{self.pick(['', ' DESC'])}")
            elif at < keys:
                sort.append(None)
        self.rows = self.rows if keys else 1
        self.sorted &= not (grouped or distinct)
        text = f"{word} {'DISTINCT ' * distinct}{', '.join(written)}"
        if sort and None not in sort and self.chance(0.5 if self.rows < 3000 or not last else 0.8):
            self.rng.shuffle(sort)
            cut = self.pick(
                ["", "", " LIMIT 1", " LIMIT 3", " LIMIT 20", " SKIP 2 LIMIT 3000", " SKIP 5", " LIMIT 0"][
                    : 7 + self.chance(0.2)
                ]
            )
            text, self.sorted = f"{text} ORDER BY {', '.join(sort)}{cut}", True
            self.rows = min(self.rows, int(cut.split()[-1])) if "LIMIT" in cut else self.rows
        return text + (f" WHERE {self.test(1, subqueries=True)}" if not last and self.chance(0.3) else "")

    def aggregate(self, last):
        distinct = self.pick(["", "", "DISTINCT "])
        elements = [name for name, held in self.scope.items() if held in self.survey.sizes] or ["1"]
        forms = [
            *[("count(*)", INTEGER), (f"count({distinct}{self.pick(elements)})", INTEGER)] * 2,
            *[(f"collect({distinct}T)", f"{TEXT}[]")] * 3,
            *[
                (f"count({distinct}T)", INTEGER),
                (f"sum({distinct}I)", INTEGER),
                (f"collect({distinct}I)", f"{INTEGER}[]"),
            ],
            *[("min(T)", TEXT), ("max(T)", TEXT), ("min(I)", INTEGER), ("max(F)", FLOAT), ("max(B)", BOOLEAN)],
            *[("sum(CASE WHEN B THEN 1 ELSE 0 END)", INTEGER), (f"size(collect({distinct}T))", INTEGER)],
            ("100.0 * count(CASE WHEN B THEN 1 END) / (count(*) + 1)", FLOAT),
            *[("round(avg(I % 1000), 1)", FLOAT), ("avg(I) > 2", BOOLEAN)],
            (f"percentileDisc(I, {self.pick([0, 0.25, 0.5, 0.9, 1])})", INTEGER),
            (f"percentileCont({self.pick('IF')}, {self.pick([0, 0.25, 0.5, 0.9, 1])})", FLOAT),
            # The last digits of these depend on the order of the rows, so nothing is done with them.
            *[(f"avg({distinct}I)", "mean"), ("sum(abs(F))", "mean")] * last,
        ]
        form, kind = self.pick(forms)
        return self.filled(form, 1, None), kind
