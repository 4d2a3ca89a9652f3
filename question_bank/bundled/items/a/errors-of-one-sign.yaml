id: errors-of-one-sign
title: Could independent errors all have the same sign?
skills: [A4]
given:
  k: {from: 3, to: 20}
  m: {from: 80, to: 300, step: 5}
  clustered: [true, false]
  story:
    - {group: patient, groups: patients, rows: weekly blood pressure readings, mean: the known mean for people of the same age}
    - {group: machine, groups: machines, rows: test fills, mean: the known mean weight of a fill}
    - {group: child, groups: children, rows: monthly height gains, mean: the known mean for people of the same age}
let:
  # With normal errors and an ICC of 1/2, the chance that all k share a sign is 2 / (k + 1).
  seen: round(m * (2 / (k + 1) if clustered else 2 / 2^k))
text: |
  A study has {{ k }} {{ story.rows }} for each of {{ m }} {{ story.groups }}. An *error* is a measurement minus
  {{ story.mean }}. An analyst assumes that all the errors are independent, and that each is as likely to be positive as
  negative. None is exactly 0.
parts:
  - id: chance
    kind: number
    ask: If the analyst is right, what is the probability that all {{ k }} errors of one {{ story.group }} have the same sign?
    key: 2 * (1 / 2)^k
    figures: 3
    proportion: true
    mistakes:
      one-sign-only: (1 / 2)^k
      any-pattern-one-in-k: 2 / (k + 1)
    hints:
      - Each sign is like the toss of a fair coin.
      - The first error may have either sign. Each of the others must then match it.
  - id: rule
    kind: formula
    ask: Write that probability for any number $k$ of errors.
    symbols: {k: count}
    key: 2 * (1 / 2)^k
    mistakes:
      one-sign-only: (1 / 2)^k
      any-pattern-one-in-k: 2 / (k + 1)
    hints:
      - Your formula should give 1 when $k = 1$.
  - id: expected
    kind: number
    ask: >
      How many of the {{ m }} {{ story.groups }} should the analyst expect to have errors that all share a sign? The answer
      need not be a whole number.
    key: m * chance
    figures: 3
    mistakes:
      one-sign-only: m * (1 / 2)^k
    hints:
      - Each {{ story.group }} has the same probability, so the expected count is a product.
  - id: verdict
    kind: choice
    ask: In the data, the errors all share a sign for {{ "none" if seen == 0 else seen }} of the {{ m }} {{ story.groups }}. What does that suggest?
    options:
      - text: That is far more than independence allows. The errors of one {{ story.group }} seem to share something, such as an offset.
        right: clustered
        feedback: Set the count in the data beside the count that you expected.
      - text: That is about what independence predicts, so this count gives no evidence of a shared offset.
        right: not clustered
        feedback: Set the count in the data beside the count that you expected.
      - text: Nothing. Errors are random, so no count is more surprising than any other.
        mistake: random-as-arbitrary
        feedback: Random does not mean that anything goes. The assumption gives each count a probability, and some are tiny.
      - text: It proves that the errors are independent.
        feedback: Data can be consistent with independence, but no count can prove it.
    hints:
      - A shared offset pushes all the errors of one {{ story.group }} the same way. Would that raise this count, or lower it?
solution: |
  All {{ k }} errors are positive with probability $(1/2)^{ {{ k }} }$, and all are negative with the same probability. So
  they share a sign with probability

  $$2 \times (1/2)^{ {{ k }} } = \frac{1}{ {{ 2^(k - 1) }} } \approx {{ signif(chance, 3) }},$$

  and in general $2(1/2)^k$. Among {{ m }} {{ story.groups }} the analyst should expect
  ${{ m }} / {{ 2^(k - 1) }} \approx {{ signif(expected, 3) }}$ such cases.

  {{ if clustered }}
  The data have {{ seen }}, which is far too many. An offset for each {{ story.group }} would explain it: a large offset
  keeps all of that {{ story.group }}'s measurements on one side of the mean.
  {{ else }}
  The data have {{ "none" if seen == 0 else seen }}, as independence predicts. That does not prove independence: small
  offsets could go unnoticed in this count.
  {{ end }}
checks:
  - given: {k: 4, m: 80, clustered: true}
    keys: {chance: 1/8, rule: 2^(1 - k), expected: 10, verdict: far more}
    mistakes: {chance: {one-sign-only: 1/16}}
