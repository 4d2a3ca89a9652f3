"""Readers of Moodle XML and Canvas QTI that hold a file to its format's grammar, and mark answers as it says to."""

import html
import io
import re
from base64 import b64decode
from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import unquote_plus
from xml.etree import ElementTree
from zipfile import ZipFile

GAP_START = re.compile(r"\{(\d*):(NUMERICAL|MULTICHOICE|MULTICHOICE_V|MULTIRESPONSE):")
NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


@dataclass
class Gap:
    weight: int
    kind: str
    answers: list  # of (percent, text, feedback)

    def mark(self, typed):
        """The percentage and feedback of the first answer that a typed number fits, in floats as in PHP."""
        for percent, text, feedback in self.answers:
            value, tolerance = map(float, text.split(":"))
            if abs(float(typed) - value) <= tolerance + 1e-14 * max(abs(value), tolerance):
                return percent, feedback
        return 0, ""


def _unescaped(text):
    return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")


def read_gaps(text):
    gaps = []
    while start := GAP_START.search(text):
        assert "{" not in text[: start.start()]
        body, text = re.split(r"(?<!\\)\}", text[start.end() :], maxsplit=1)
        answers = []
        for alternative in re.split(r"(?<!\\)~", body):
            answer, *feedback = re.split(r"(?<!\\)#", alternative, maxsplit=1)
            credit, answer = re.fullmatch(r"(=|%-?\d+%|)(.+)", answer, re.S).groups()
            percent = 100 if credit == "=" else int(credit.strip("%") or 0)
            assert start[2] != "NUMERICAL" or re.fullmatch(f"{NUMBER}:{NUMBER}", answer), answer
            answers.append((percent, _unescaped(answer), _unescaped("".join(feedback))))
        assert any(percent == 100 for percent, _, _ in answers)
        assert start[2] == "NUMERICAL" or len(answers) > 1
        gaps.append(Gap(int(start[1] or 1), start[2], answers))
    assert "{" not in text, "something that looks like a gap is not one"
    return gaps


@dataclass
class MoodleQuestion:
    category: str
    kind: str
    text: str
    files: dict
    gaps: list
    node: ElementTree.Element


def read_moodle(content):
    root, category, questions = ElementTree.fromstring(content), None, []
    assert root.tag == "quiz" and all(len(text) == 0 for text in root.iter("text"))
    for node in root:
        assert node.tag == "question" and node.get("type") in ("category", "cloze", "essay")
        if node.get("type") == "category":
            category = node.findtext("category/text")
            continue
        assert category and 0 < len(node.findtext("name/text")) <= 255
        body = node.find("questiontext[@format='html']")
        files = {f.get("name"): b64decode(f.text, validate=True) for f in body.iterfind("file[@encoding='base64']")}
        text = body.findtext("text")
        assert set(re.findall(r'"@@PLUGINFILE@@/([^"]+)"', text)) == set(files)
        gaps = read_gaps(text) if node.get("type") == "cloze" else []
        assert gaps or (node.get("type") == "essay" and node.findtext("graderinfo/text"))
        questions.append(MoodleQuestion(category, node.get("type"), text, files, gaps, node))
    return questions


# The children of each element, in order, from the content models of QTI 1.2, kept to what Canvas reads.
TESTS = "(?:(?:not|and|or|other|varequal|vargte|varlte) )"
QTI_GRAMMAR = {
    "questestinterop": "assessment ",
    "assessment": "(qtimetadata )*(section )+",
    "section": "(selection_ordering )?(item |section )+",
    "selection_ordering": "selection ",
    "selection": "selection_number (selection_extension )?",
    "selection_extension": "points_per_item ",
    "qtimetadata": "(qtimetadatafield )+",
    "qtimetadatafield": "fieldlabel fieldentry ",
    "item": "itemmetadata presentation (resprocessing )?(itemfeedback )*",
    "itemmetadata": "qtimetadata ",
    "presentation": "material (response_lid |response_str )*",
    "material": "mattext ",
    "response_lid": "(material )?render_choice ",
    "response_str": "render_fib ",
    "render_choice": "(response_label ){2,}",
    "render_fib": "response_label ",
    "response_label": "(material )?",
    "resprocessing": "outcomes (respcondition )+",
    "outcomes": "decvar ",
    "respcondition": "conditionvar (setvar )*(displayfeedback )*",
    "conditionvar": f"{TESTS}+",
    "and": f"{TESTS}+",
    "not": TESTS,
    "itemfeedback": "flow_mat ",
    "flow_mat": "material ",
}


@dataclass
class CanvasQuestion:
    node: ElementTree.Element

    def field(self, label):
        return self.node.findtext(f".//qtimetadatafield[fieldlabel='{label}']/fieldentry")

    @property
    def kind(self):
        return self.field("question_type")

    @property
    def text(self):
        return self.node.findtext("presentation/material/mattext")

    def options(self, response="response1"):
        labels = self.node.iterfind(f".//response_lid[@ident='{response}']//response_label")
        return {label.get("ident"): label.findtext(".//mattext") for label in labels}

    def mark(self, **responses):
        """The score out of 100 and the feedback. Each response is a list of option idents, or of one typed number."""

        def holds(test):
            given = responses.get(test.get("respident"), [])
            match test.tag:
                case "varequal":
                    return test.text in given
                case "vargte":
                    return Decimal(given[0]) >= Decimal(test.text)
                case "varlte":
                    return Decimal(given[0]) <= Decimal(test.text)
                case "not":
                    return not holds(test[0])
            return all(map(holds, test))

        score, feedback = 0, ""
        for condition in self.node.iter("respcondition"):
            if holds(condition.find("conditionvar")):
                for change in condition.iter("setvar"):
                    score = float(change.text) + score * (change.get("action") == "Add")
                for shown in condition.iter("displayfeedback"):
                    feedback += self.node.findtext(f"itemfeedback[@ident='{shown.get('linkrefid')}']//mattext")
                if condition.get("continue") == "No":
                    break
        return round(score), feedback


def _parsed(content, namespace):
    root = ElementTree.fromstring(content)
    for node in root.iter():
        assert node.tag.startswith(f"{{{namespace}}}")
        node.tag = node.tag.partition("}")[2]
    return root


def read_canvas(content):
    """Each quiz's questions, and the package's files."""
    archive = ZipFile(io.BytesIO(content))
    manifest = _parsed(archive.read("imsmanifest.xml"), "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
    resources = {node.get("identifier"): node for node in manifest.iter("resource")}
    assert sorted(file.get("href") for file in manifest.iter("file")) == sorted(
        set(archive.namelist()) - {"imsmanifest.xml"}
    )
    assert all(need.get("identifierref") in resources for need in manifest.iter("dependency"))
    files = {n.get("href"): archive.read(n.get("href")) for n in resources.values() if n.get("type") == "webcontent"}
    quizzes, idents, linked = [], [], set()
    for resource in (node for node in resources.values() if node.get("type") == "imsqti_xmlv1p2"):
        root = _parsed(archive.read(resource.find("file").get("href")), "http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
        for node in root.iter():
            assert re.fullmatch(QTI_GRAMMAR.get(node.tag, ""), "".join(f"{child.tag} " for child in node)), node.tag
        quizzes.append([CanvasQuestion(item) for item in root.iter("item")])
        for question in quizzes[-1]:
            item = question.node
            idents.append(item.get("ident"))
            inputs = {node.get("ident") for node in item.find("presentation")}
            assert {node.get("respident") for node in item.iterfind(".//*[@respident]")} <= inputs
            shown = {node.get("linkrefid") for node in item.iter("displayfeedback")}
            assert shown == {node.get("ident") for node in item.iter("itemfeedback")}
            linked |= {unquote_plus(path) for path in re.findall(r'"%24IMS-CC-FILEBASE%24/([^"]+)"', question.text)}
    assert linked == set(files) and len(idents) == len(set(idents))
    return quizzes, files
