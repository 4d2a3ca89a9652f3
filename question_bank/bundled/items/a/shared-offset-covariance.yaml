id: shared-offset-covariance
title: Variance and covariance from a shared offset
skills: [A2]
given:
  tau2:   {from: 2.25, to: 12, step: 0.05}
  sigma2: {from: 1.5, to: 8, step: 0.05}
  together: [true, false]
  link: [other, offset, noise]
  story:
    - {group: litter, member: piglet, members: piglets, outcome: weight, unit: kg}
    - {group: plot, member: sapling, members: saplings, outcome: yearly growth, unit: cm}
    - {group: batch, member: cube, members: concrete cubes, outcome: crushing strength, unit: MPa}
require:
  - abs(tau2 - sigma2) >= 0.5
text: |
  The {{ story.outcome }} of {{ story.members }} is measured in {{ story.unit }}. For {{ story.member }} $j$ of
  {{ story.group }} $i$ it is $Y_{ij} = \mu + b_i + e_{ij}$. The offsets $b_i$ have variance $\tau^2 = {{ tau2 }}$ and the
  noise terms $e_{ij}$ have variance $\sigma^2 = {{ sigma2 }}$. All of them have mean 0 and are independent of one another.
parts:
  - id: variance
    kind: number
    ask: One {{ story.member }} is taken from a {{ story.group }} chosen at random. What is the variance of its {{ story.outcome }}?
    key: tau2 + sigma2
    decimals: 2
    mistakes:
      offset-variance-left-out: sigma2
      noise-variance-left-out: tau2
      sds-for-variances: sqrt(tau2) + sqrt(sigma2)
    hints:
      - Which of the three terms are random?
      - The variances of independent terms add.
  - id: covariance
    kind: number
    ask: What is the covariance between the measurements of two {{ story.members }} of the same {{ story.group }}?
    key: tau2
    decimals: 2
    mistakes:
      sd-for-covariance: sqrt(tau2)
      noise-added-to-covariance: tau2 + sigma2
      rows-thought-independent: 0
      noise-as-covariance: sigma2
      correlation-for-covariance: tau2 / (tau2 + sigma2)
    hints:
      - Write out $Y_{ij}$ and $Y_{ik}$. Which random term is in both?
      - Expand $\operatorname{Cov}(b_i + e_{ij},\ b_i + e_{ik})$ into four terms. Independent quantities have covariance 0.
  - id: across
    kind: choice
    ask: >
      What is the covariance between one {{ story.member }}'s measurement and
      {{ if link == "other" }}that of one from another {{ story.group }}{{ else }}its own
      {{ story.group + "'s offset" if link == "offset" else "noise term" }}{{ end }}?
    options:
      - text: '0'
        right: link == "other"
        feedback: A covariance is 0 only where the two have no random term in common. Write both out.
      - {text: '{{ tau2 }}', right: link == "offset", mistake: offset-shared-across-groups, when: link != "noise"}
      - {text: '{{ tau2 }}', when: link == "noise", feedback: That is the variance of the offset. Is the offset in both?}
      - text: '{{ sigma2 }}'
        right: link == "noise"
        feedback: That is the variance of a noise term. Is the same noise term in both?
      - text: It depends on the offsets that happen to be drawn
        feedback: A covariance averages over all the offsets that could be drawn.
    hints:
      - Write both out as sums, and look for a random term that is in both. A constant adds nothing to a covariance.
  - id: gap
    kind: number
    ask: >
      What is the variance of the difference in {{ story.outcome }} between two {{ story.members }} that
      {{ "come" if together else "do not come" }} from the same {{ story.group }}?
    key: 2 * variance - 2 * (covariance if together else 0)
    decimals: 2
    mistakes:
      rows-thought-independent: {value: 2 * variance, when: together}
      offset-shared-across-groups: {value: 2 * sigma2, when: not together}
    hints:
      - '$\operatorname{Var}(A - B) = \operatorname{Var}(A) + \operatorname{Var}(B) - 2\operatorname{Cov}(A, B)$.'
      - You have found each of those above. Take the covariance that fits this pair.
solution: |
  The mean is a constant, and the offset and the noise are independent, so

  $$\operatorname{Var}(Y_{ij}) = \tau^2 + \sigma^2 = {{ tau2 }} + {{ sigma2 }} = {{ variance | 2 }}.$$

  Two {{ story.members }} of one {{ story.group }} have only $b_i$ in common, so

  $$\operatorname{Cov}(Y_{ij}, Y_{ik}) = \operatorname{Cov}(b_i, b_i) = \tau^2 = {{ covariance | 2 }}.$$

  Two that do not share a {{ story.group }} have no random term in common, and their covariance is 0. By the same
  rule, a measurement has covariance $\tau^2$ with its own offset, and $\sigma^2$ with its own noise term.

  {{ if together }}
  Within a {{ story.group }}, the difference has variance
  $2 \times {{ variance | 2 }} - 2 \times {{ covariance | 2 }} = {{ gap | 2 }}$. That is $2\sigma^2$: the shared offset
  cancels.
  {{ else }}
  The difference between two such {{ story.members }} has variance $2 \times {{ variance | 2 }} = {{ gap | 2 }}$. Within
  one {{ story.group }} the offset would cancel, and leave only $2\sigma^2 = {{ 2 * sigma2 | 2 }}$.
  {{ end }}
checks:
  - given: {tau2: 6.25, sigma2: 3.75, together: true, link: other}
    keys: {covariance: 6.25, variance: 10, across: '0', gap: 7.5}
    mistakes: {covariance: {sd-for-covariance: 2.5, noise-added-to-covariance: 10, rows-thought-independent: 0}}
  - {given: {tau2: 6.25, sigma2: 3.75, together: false}, keys: {gap: 20}}
