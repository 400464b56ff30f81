"""Any Live Script's stored outputs are compared, or refused with a message."""

import io
import zipfile
from contextlib import suppress

import numpy as np

from mparity.compare.stored import Variation, findings
from mparity.course.live_scripts import read_code, read_outputs, read_prose
from mparity.course.markdown import WORD
from mparity.model.cases import Observation
from mparity.model.errors import MparityError
from mparity.model.shown import Site
from mparity.model.values import Array
from tests.fuzz.mutating import mutated_bytes, mutated_text
from tests.verify.test_stored import matrix, mlx, output_xml, plain_text, text, value

XML = output_xml(
    (1, *matrix("A", "1.0e+03 *\n 1.5 - 2.0i 3.0 + 0.0i", 2, 2)),
    (1, *value("A", "NaN")),
    (2, *text("Columns 1 through 2\n 1.0e-03 *\n 1.5 2")),
)
PLAIN = plain_text("A", "matrix", {"name": "A", "rows": 2, "columns": 2, "value": [["1", "2"]]})
WORDS = (*'0-9[]{}",:*i\n', "e999", "9" * 30, "null", "1.0e+999 *\n", "Inf", "<a>", "&amp;")
SITES = [Site("a", "", 1, extent="whole", variable="A", words="A"), Site("b", "", 2)]
ANSWER = Observation(
    "returned", dict.fromkeys("ab", Array(np.eye(2) * 1j)), shows=dict.fromkeys("ab", 1)
)
DOCUMENT = (
    f'<w:body xmlns:w="{WORD[1:-1]}"><w:p><w:pPr><w:pStyle w:val="heading"/></w:pPr>'
    '<w:r><w:rPr><w:b/></w:rPr><w:t>A title</w:t></w:r><w:customXml w:element="equation">'
    '<w:r><w:t>x^2</w:t></w:r></w:customXml></w:p><w:p><w:pPr><w:pStyle w:val="code"/></w:pPr>'
    "<w:r><w:t><![CDATA[A = [1 2]\nA]]></w:t></w:r></w:p></w:body>"
)
MARKUP = ("<w:p/>", "<w:r><w:t/></w:r>", "code", "ListParagraph", "&#0;", "&a;", "$")


def with_document(xml):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("matlab/document.xml", xml)
    return packed.getvalue()


def test_damaged_live_scripts(fuzz, tmp_path):
    def trial(random):
        files = {
            "a.mlx": mutated_bytes(random, mlx("A", XML)),
            "b.mlx": mlx("A", mutated_text(random, XML, WORDS)),
            "d.mlx": with_document(mutated_text(random, DOCUMENT, (*WORDS, *MARKUP))),
            "c.m": mutated_text(random, PLAIN, WORDS).encode(),
        }
        for name, contents in files.items():
            (path := tmp_path / name).write_bytes(contents)
            with suppress(MparityError):
                lines = read_code(path).count("\n") + 1
                assert all(line <= lines for line in read_prose(path))
                outputs = read_outputs(path)
                assert len(findings(outputs, SITES, ANSWER, Variation())) == len(outputs)

    fuzz(trial, 150)
