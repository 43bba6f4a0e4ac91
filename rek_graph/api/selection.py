"""Choosing witnesses and variants in one way for every function that takes a `selection`, and naming groups."""

from functools import partial

from rek_graph.edition import selection as selecting
from rek_graph.edition.selection import Selection as Selection
from rek_graph.errors import RekError
from rek_graph.model.sigla import siglum
from rek_graph.store.graph import Graph, Transaction


def witnesses(graph: Graph, selection: Selection) -> list[str]:
    """The sigla that a selection chooses."""
    return list(graph.read(partial(selecting.choose, selection=selection)).witnesses)


def groups(graph: Graph) -> dict[str, list[str]]:
    """The sigla of each named group."""
    return graph.read(selecting.read_groups)


def name_group(graph: Graph, name: str, selection: Selection, *, replace: bool = False) -> list[str]:
    """Keep the witnesses that a selection now chooses under a name, which can then stand among sigla."""
    name = siglum(name)

    def work(transaction: Transaction) -> list[str]:
        taken = {own.casefold() for (own,) in transaction.select("Witness", ["id"])}
        if "," in name or selecting.are_sigla(name) or name.casefold() in taken:
            raise RekError(f"{name!r} could be taken for sigla; give the group a name such as Soncino")
        members = list(selecting.choose(transaction, selection).witnesses)
        if old := _stored(transaction, name):
            if not replace:
                raise RekError(f"there is a group {old[0]} already; --replace gives it other witnesses")
            transaction.delete("WitnessGroup", id=old)
        transaction.create("WitnessGroup", [{"id": name, "witnesses": members}])
        return members

    return graph.write(work)


def remove_group(graph: Graph, name: str) -> None:
    """Forget a group's name. Its witnesses stay."""

    def work(transaction: Transaction) -> None:
        if not (old := _stored(transaction, name.strip())):
            raise RekError(f"there is no group {name[:100]!r}; `rek group` lists them")
        transaction.delete("WitnessGroup", id=old)

    graph.write(work)


def _stored(transaction: Transaction, name: str) -> list[str]:
    return [own for own in selecting.read_groups(transaction) if own.casefold() == name.casefold()]
