id: compare-iccs
title: Which outcome is most clustered?
skills: [B1, B3]
given:
  between: {from: 1.5, to: 7, step: 0.1, count: 3, distinct: true}
  within:  {from: 4, to: 14, step: 0.1, count: 3, distinct: true}
  factor:  [2, 4, 5, 10]
  change:  [units, noise, rows]
  story:
    - {groups: schools, members: pupils, outcomes: [Reading, Spelling, Arithmetic], unit: marks}
    - {groups: clinics, members: patients, outcomes: [Pain, Fatigue, Mobility], unit: points}
    - {groups: fields, members: plants, outcomes: [Stem length, Root length, Canopy width], unit: cm}
let:
  shares: between^2 / (between^2 + within^2)
require:
  - min(diff(sort(shares))) > 0.04
  - any(order(shares) != order(between))
  - min(abs(between - within)) > 0.5
tables:
  spreads:
    columns: {Outcome: story.outcomes, Between: between, Within: within}
    headings: [Outcome, 'SD between {{ story.groups }}', 'SD within {{ story.groups }}']
text: |
  A study of {{ story.members }} in many {{ story.groups }} fits a random-intercept model to each of three outcomes. It reports
  these **standard deviations**, in {{ story.unit }}.

  {{ spreads }}
parts:
  - id: iccs
    kind: matrix
    ask: Work out the three ICCs, in the order of the table.
    row_labels: ['{{ story.outcomes[1] }}', '{{ story.outcomes[2] }}', '{{ story.outcomes[3] }}']
    key: between^2 / (between^2 + within^2)
    decimals: 3
    partial: true
    mistakes:
      sds-for-variances: between / (between + within)
      variance-ratio: between^2 / within^2
      within-share: within^2 / (between^2 + within^2)
    hints:
      - The ICC is a share of *variance*.
      - Square each standard deviation, and divide the variance between {{ story.groups }} by the total.
  - id: ranking
    kind: ordering
    ask: Order the outcomes from the most clustered to the least.
    options:
      - {text: '{{ story.outcomes[1] }}', rank: '-shares[1]'}
      - {text: '{{ story.outcomes[2] }}', rank: '-shares[2]'}
      - {text: '{{ story.outcomes[3] }}', rank: '-shares[3]'}
    mistakes:
      between-variance-for-icc: -between
      icc-order-reversed: shares
    hints:
      - An outcome is clustered when {{ story.members }} of one group are alike, compared with {{ story.members }} in general.
  - id: effect
    kind: choice
    shuffle: false
    ask: >
      What happens to an outcome's true ICC if
      {{ if change == "units" }}every value is multiplied by {{ factor }}?
      {{ elif change == "noise" }}each value is measured less precisely, with extra error that is independent of everything else?
      {{ else }}the study samples {{ "twice" if factor == 2 else factor }}{{ "" if factor == 2 else " times" }} as many {{ story.members }} from each of its {{ story.groups }}?{{ end }}
    options:
      - text: It rises.
        when: change != "rows"
        feedback: Work out what happens to each of the two variances, and then to the share.
      - {text: It rises., when: change == "rows", mistake: icc-as-more-points}
      - text: It stays the same.
        right: change != "noise"
        feedback: Work out what happens to each of the two variances, and then to the share.
      - text: It falls.
        right: change == "noise"
        feedback: Work out what happens to each of the two variances, and then to the share.
    hints:
      - Does this change $\tau^2$, $\sigma^2$, both or neither?
solution: |
  Square the standard deviations first. For {{ story.outcomes[1] }},

  $$\rho = \frac{ {{ between[1] }}^2 }{ {{ between[1] }}^2 + {{ within[1] }}^2 } = {{ iccs[1] | 3 }}.$$

  In the same way {{ story.outcomes[2] }} has {{ iccs[2] | 3 }} and {{ story.outcomes[3] }} has {{ iccs[3] | 3 }}. From the most
  clustered to the least, the order is {{ story.outcomes[order(-shares)] }}. Going by the spread between {{ story.groups }} alone
  would give another order, because it ignores the spread within them.

  {{ if change == "units" }}
  Multiplying every value by {{ factor }} multiplies both variances by {{ factor^2 }}, so the ICC stays the same. It has no units.
  {{ elif change == "noise" }}
  Independent measurement error adds to $\sigma^2$ and leaves $\tau^2$ alone, so the ICC falls.
  {{ else }}
  The ICC is a property of the population. A larger sample estimates it more precisely, but it stays the same.
  {{ end }}
checks:
  - given: {between: [3.5, 3, 1], within: [2, 4, 7], change: noise}
    keys: {iccs: [0.754, 0.36, 0.02], effect: falls}
    mistakes: {iccs: {sds-for-variances: [0.636, 0.429, 0.125]}}
