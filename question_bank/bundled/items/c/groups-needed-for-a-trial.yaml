id: groups-needed-for-a-trial
title: How many groups does the trial need?
skills: [C2, C1]
given:
  people: {from: 90, to: 400, step: 2}
  rho:    {from: 0.03, to: 0.15, step: 0.01}
  n:      {from: 10, to: 36}
  enough: [0, 1]
  story:
    - {groups: villages, group: village, members: children, treatment: a school-meals programme, outcome: 'weight gain, in kg'}
    - {groups: hospital wards, group: ward, members: patients, treatment: an early-mobility routine, outcome: 'length of stay, in days'}
    - {groups: workplaces, group: workplace, members: employees, treatment: standing desks, outcome: 'daily sitting time, in minutes'}
let:
  unrounded: people * (1 + (n - 1) * rho) / n
  limit: people * rho
  available: ceil(limit) + 2 if enough == 1 else floor(limit) - 2
require:
  - 0.1 < unrounded - floor(unrounded) < 0.9
  - 4 <= available < floor(unrounded)
text: |
  You are planning a trial of {{ story.treatment }}. The outcome is {{ story.outcome }}. If {{ story.members }} could be sampled and
  randomised independently, the trial would need {{ people }} in **each arm** to estimate the effect precisely enough.

  Whole {{ story.groups }} have to be randomised instead. You can recruit {{ n }} {{ story.members }} in each, and earlier studies put
  the intraclass correlation at {{ rho }}. Take the variances as known, and make no allowance for dropout.
parts:
  - id: deff
    kind: number
    ask: What is the design effect?
    key: 1 + (n - 1) * rho
    decimals: 2
    mistakes:
      size-for-size-less-one: 1 + n * rho
      size-times-icc: n * rho
      size-for-design-effect: n
    hints:
      - It depends on the ICC and on the number recruited in one {{ story.group }}.
  - id: needed
    kind: number
    ask: What is the smallest number of {{ story.groups }} in **each arm** that gives the same precision, or better?
    key: ceil(people * deff / n)
    mistakes:
      groups-rounded-down: floor(people * deff / n)
      design-effect-left-out: ceil(people / n)
      root-for-design-effect: ceil(people * sqrt(deff) / n)
      design-effect-wrong-way: ceil(people / deff / n)
      both-arms-for-one: 2 * ceil(people * deff / n)
    hints:
      - First find how many {{ story.members }} an arm needs, now that they come in groups.
      - Then turn {{ story.members }} into {{ story.groups }}. You cannot recruit part of one.
  - id: worth
    kind: number
    ask: With that many {{ story.groups }}, what is the effective sample size of one arm?
    key: needed * n / deff
    decimals: 1
    mistakes:
      size-times-design-effect: needed * n * deff
      groups-for-effective-size: needed
      root-for-design-effect: needed * n / sqrt(deff)
    hints:
      - It should come to a little more than {{ people }}.
  - id: fewer
    kind: choice
    shuffle: false
    ask: >
      Suppose that only {{ available }} {{ story.groups }} are available for each arm, but that you could recruit as many
      {{ story.members }} in each as you liked. Could the trial reach the same precision?
    options:
      - text: Yes, with enough {{ story.members }} in each, because {{ available }} is above the least number that can work.
        right: available > limit
        feedback: There is such a least number. Find it by letting $n$ grow in your formula for the number of groups.
      - text: Yes, because larger groups can make up for any shortage of groups.
        mistake: larger-groups-always-suffice
      - text: No, however many were recruited in each.
        right: available < limit
        feedback: Larger groups do help, up to a point. Find that point by letting $n$ grow in your formula for the number of groups.
    hints:
      - One {{ story.group }} is worth $n / (1 + (n - 1)\rho)$ independent {{ story.members }}. What does that tend to as $n$ grows?
solution: |
  The design effect is $1 + {{ n - 1 }} \times {{ rho }} = {{ deff | 2 }}$. Each arm therefore needs
  ${{ people }} \times {{ deff | 2 }} = {{ people * deff | 2 }}$ {{ story.members }}, which at {{ n }} each is {{ unrounded | 2 }}
  {{ story.groups }}. Round **up**, to {{ needed }}. An arm is then worth
  ${{ needed }} \times {{ n }} / {{ deff | 2 }} = {{ worth | 1 }}$ independent {{ story.members }}, which meets the target of {{ people }}.

  However large it is, one {{ story.group }} is worth less than $1/\rho = {{ 1 / rho | 1 }}$ independent {{ story.members }}, because
  its offset never averages away. So an arm needs more than ${{ people }} \times {{ rho }} = {{ limit | 2 }}$ {{ story.groups }}, and
  {{ available }} {{ "can" if available > limit else "cannot" }} be enough.

  A real plan would add a few more, since the variances will be estimated and the test will use $t$.
checks:
  - given: {people: 23, n: 20, rho: 0.4}
    keys: {deff: 8.6, needed: 10, worth: 23.3}
    mistakes: {needed: {groups-rounded-down: 9}}
