import pytest
from lxml import etree


@pytest.fixture(scope="session")
def validate(corpus):
    """Asserts that a document is valid against tei_all and that its pointers lead somewhere, and gives its root."""
    schema = etree.RelaxNG(file=str(corpus / "schemas" / "tei_all.rng"))

    def check(content):
        root = etree.fromstring(content)
        assert schema.validate(root), str(schema.error_log)[:2000]
        ids = root.xpath("//@xml:id")
        assert len(ids) == len(set(ids))
        pointers = root.xpath("//@wit | //@facs | //@ana | //@ref | //@source | //@corresp | //@target")
        assert {pointer[1:] for value in set(pointers) for pointer in value.split()} <= set(ids)
        return root

    return check
