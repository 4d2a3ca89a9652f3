id: choose-a-reference-point
title: Choose an origin and a unit
skills: [F6]
given:
  youngest: {from: 50, to: 60}
  span:     [10, 12, 14, 16]
  purpose:  [entry, finish, middle]
  tau00:    {from: 40, to: 90}
  tau01:    {from: -1.5, to: 1.5, step: 0.05, without: [0]}
  tau11:    {from: 0.11, to: 0.4, step: 0.01}
  years:    [5, 10]
  report:   [boundary, far, slope, healthy]
  story:
    - {outcome: systolic blood pressure, unit: mmHg}
    - {outcome: hearing threshold, unit: decibels}
    - {outcome: body weight, unit: kg}
let:
  oldest: youngest + span
  middle: youngest + span / 2
  D: [[tau00, tau01], [tau01, tau11]]
  aim: >-
    "when they join the study" if purpose == "entry" else
    ("when they leave the study" if purpose == "finish" else "halfway through the study")
  chosen: youngest if purpose == "entry" else (oldest if purpose == "finish" else middle)
require:
  - tau01^2 < 0.3 * tau00 * tau11
text: |
  A cohort study measures {{ story.outcome }}, in {{ story.unit }}, every two years from age {{ youngest }} to age {{ oldest }}. Some people miss
  visits. The model is a straight line in age, with a correlated random intercept and slope for each person. The investigators want
  the intercept variance to say how much people differ {{ aim }}.
parts:
  - id: origin
    kind: choice
    ask: Which predictor should they use?
    options:
      - {text: 'Age minus {{ youngest }}', right: purpose == "entry", feedback: &zero 'The intercept describes the age at which the predictor is 0. Is that the age that they care about?'}
      - {text: 'Age minus {{ middle }}', right: purpose == "middle", feedback: *zero}
      - {text: 'Age minus {{ oldest }}', right: purpose == "finish", feedback: *zero}
      - text: Age itself
        mistake: intercept-read-at-zero
        feedback: The intercept would then describe newborn babies, by extending each line {{ youngest }} years beyond the data.
      - text: Age minus the person's own mean age at the visits that they attended
        mistake: centrings-treated-as-one
        feedback: People miss different visits, so their mean ages differ. Would all the intercepts then describe the same age?
    hints:
      - An intercept is the height of a line where the predictor is 0.
  - id: rescaled
    kind: matrix
    ask: >
      With that predictor in years, the covariance matrix of intercept and slope is $D = {{ D | 2 }}$. What is it if the predictor is divided by
      {{ years }}, so that slopes are in {{ story.unit }} per {{ years }} years?
    row_labels: [Intercept, Slope]
    column_labels: [Intercept, Slope]
    key: [[tau00, years * tau01], [years * tau01, years^2 * tau11]]
    decimals: 2
    points: 2
    mistakes:
      units-not-squared: [[tau00, years * tau01], [years * tau01, years * tau11]]
      units-inverted: [[tau00, tau01 / years], [tau01 / years, tau11 / years^2]]
      units-thought-not-to-matter: D
    hints:
      - A line that rises by 1 a year rises by how much in {{ years }} years? Has the point where the predictor is 0 moved?
      - Find the variance of the new slope, and its covariance with the intercept.
  - id: health
    kind: choice
    shuffle: false
    ask: >
      A team with a similar cohort, of the same ages, fits the same kind of model.
      {{ if report == "boundary" }}With age centred within the data, it reports a singular fit, and an intercept-slope correlation of exactly $-1$.
      {{ elif report == "far" }}With age uncentred, it reports an intercept-slope correlation of $-0.97$ and a very large intercept variance. The fit is not singular.
      {{ elif report == "slope" }}With age centred within the data, it reports a singular fit, and a slope variance of 0.
      {{ else }}With age centred within the data, it reports no warnings, clearly positive variances and an intercept-slope correlation of $-0.3$.{{ end }}
      What is the best reading?
    options:
      - text: The origin is far from the data. Centre age before judging the fit.
        right: report == "far"
        feedback: Where is this team's origin? Centring can cure only what a distant origin has caused.
      - text: The estimate of $D$ is on its boundary. These data may not support so many variance parameters.
        right: report in ["boundary", "slope"]
        feedback: On the boundary, a variance is 0 or a correlation is exactly $\pm 1$. Is that what this team reports?
      - text: Nothing here calls for a change to the model or its origin.
        right: report == "healthy"
        feedback: Look again at the variances and the correlation. Would you quote them as a description of real people?
      - text: The fit proves that the true random part is simpler than the one that was fitted.
        feedback: An estimate is not a proof. A variance that is small, or poorly measured, is often estimated as 0.
    hints:
      - Lines that are extended far back from the data have intercepts that depend mostly on their slopes.
      - Centring leaves the determinant of $D$ as it is, so it cannot turn a singular matrix into a regular one.
  - id: why
    kind: essay
    points: 2
    max_words: 120
    ask: >
      The investigators add daily salt intake, which varies both between people and from visit to visit, with a fixed slope. Explain how
      subtracting the overall mean intake differs from subtracting each person's own mean intake.
    answer: >
      Subtracting one constant only moves the origin. The slope and the fitted values stay the same, and that slope blends comparisons
      between people with comparisons within them. Subtracting each person's own mean removes the differences between people from the
      predictor, which makes a different model. Its slope compares a person's saltier visits with their own less salty ones, and the
      personal means can be added as a second predictor to compare people.
    rubric:
      - Says that a common constant changes only the meaning of the intercept, and not the fit or the slope
      - Says that subtracting personal means changes the model, so that the slope is a comparison within people
mistakes:
  units-thought-not-to-matter:
    title: D thought unchanged by a change of units
    feedback: The lines are the same, but their slopes are now stated in other units, and so is everything that involves a slope.
solution: |
  The intercept describes the age at which the predictor is 0. To describe people {{ aim }}, use age minus {{ chosen }}. Each
  person's own mean age would put the intercepts at different ages, as people miss different visits.

  Dividing the predictor by {{ years }} leaves its zero, and so the intercepts, where they were. It multiplies every slope by {{ years }}, so
  the covariance is multiplied by {{ years }} and the slope variance by {{ years^2 }}:

  $$D^* = {{ rescaled | 2 }}.$$

  The correlation is ${{ tau01 / sqrt(tau00 * tau11) | 2 }}$ in both units.

  {{ if report == "far" }}
  The other team's intercepts are at age 0, which is {{ youngest }} years before the data. A steep line extended that far back must end up low,
  so a correlation near $-1$ and a large variance are to be expected. They should centre age, and look again.
  {{ elif report == "healthy" }}
  The other team's origin is within the data, and its estimates are well away from the boundary, so they show no sign of a weak fit.
  {{ else }}
  The other team's origin is already within the data, and no other origin would cure a singular fit. Its data say too little about
  how slopes vary. That calls for more data or a simpler random part, and proves nothing about the true variation.
  {{ end }}
checks:
  - given: {youngest: 50, span: 10, purpose: middle, tau00: 50, tau01: 0.5, tau11: 0.2, years: 10, report: far}
    keys: {origin: minus 55, rescaled: [[50, 5], [5, 20]], health: far from the data}
