"""Small items written in the tests, and variants of them with chosen givens."""

from textwrap import dedent

from question_bank.format.folder import read_files
from question_bank.format.loading import load_item
from question_bank.judging import judge
from question_bank.variants.certification import certify

OUTLINE = """\
id: outline
title: How much does clustering cost this trial?
skills: [B1, C1]
given:
  tau2:   {from: 1.5, to: 14, step: 0.05}
  sigma2: {from: 2, to: 9, step: 0.05}
  n:      {from: 8, to: 30}
  m:      {from: 6, to: 20, step: 2}
text: |
  A trial randomises {{ m }} clinics of {{ n }} patients each. The variance between clinics is {{ tau2 }},
  and within them {{ sigma2 }}.
parts:
  - id: icc
    kind: number
    ask: What is the intraclass correlation?
    key: tau2 / (tau2 + sigma2)
    decimals: 2
    mistakes:
      variance-ratio: tau2 / sigma2
      within-share: sigma2 / (tau2 + sigma2)
  - id: deff
    kind: number
    ask: What is the design effect?
    key: 1 + (n - 1) * icc
    decimals: 1
    mistakes:
      groups-for-size: 1 + (m - 1) * icc
"""


def load(text, files=None):
    text = dedent(text)
    heading = "" if text.startswith("id:") else "id: sample\ntitle: Sample\n"
    return load_item(heading + text, read_files(files or {}).resources)


class Question:
    """An item with one variant of it."""

    def __init__(self, text, files=None):
        self.item = load(text, files)
        certified = certify(self.item, "seed", 0)
        self.variant, self.keys = certified.variant, certified.keys

    def mark(self, earlier=None, **answers):
        """The verdict on the last of the answers."""
        return judge(self.item, self.variant, self.keys, answers, earlier)[list(answers)[-1]]
