id: match-plots-to-iccs
title: See the ICC in a plot
skills: [B4]
given:
  iccs: {shuffle: [0, 0.2, 0.5, 0.8]}
  # With smaller groups, the means at an ICC of 0 scatter almost as much as those at 0.2.
  sizes: {shuffle: [16, 22, 30, 40]}
  change: [steeper, points, apart, noisier]
  story:
    - {group: school, groups: schools, members: pupils, axis: Test score (marks), level: 55, sd: 10}
    - {group: clinic, groups: clinics, members: patients, axis: Blood pressure (mmHg), level: 135, sd: 12}
    - {group: batch, groups: batches, members: tablets, axis: Tablet weight (mg), level: 250, sd: 4}
require:
  - any(order(sizes) != order(iccs))
data:
  noise_a: {formula: y ~ 1 + (1 | g), groups: {g: 10}, rows: 'sizes[1]', fixed: [0], random: {g: 0}, residual_variance: 1, download: false}
  noise_b: {formula: y ~ 1 + (1 | g), groups: {g: 10}, rows: 'sizes[2]', fixed: [0], random: {g: 0}, residual_variance: 1, download: false}
  noise_c: {formula: y ~ 1 + (1 | g), groups: {g: 10}, rows: 'sizes[3]', fixed: [0], random: {g: 0}, residual_variance: 1, download: false}
  noise_d: {formula: y ~ 1 + (1 | g), groups: {g: 10}, rows: 'sizes[4]', fixed: [0], random: {g: 0}, residual_variance: 1, download: false}
  draws: {formula: y ~ 1 + (1 | g), groups: {g: 4}, rows: 10, fixed: [0], random: {g: 0}, residual_variance: 1, download: false}
let:
  # Ten groups drawn freely often look like another ICC, so their means are scaled to have exactly their expected variance.
  raw: '[draws.y[seq(10 * p - 9, 10 * p)] for p in [1, 2, 3, 4]]'
  noise: '[d.y - rep(group_means(d.y, d.g), each=length(d.y) / 10) for d in [noise_a, noise_b, noise_c, noise_d]]'
  spread: sqrt(iccs + (1 - iccs) / sizes)
  offsets: '[rep((raw[p] - mean(raw[p])) / sd(raw[p]), each=sizes[p]) for p in [1, 2, 3, 4]]'
  y: '[story.level + story.sd * (spread[p] * offsets[p] + sqrt(1 - iccs[p]) * noise[p]) for p in [1, 2, 3, 4]]'
  seen: '[panels.icc_A, panels.icc_B, panels.icc_C, panels.icc_D]'
  letters: '["A", "B", "C", "D"]'
  by_size: sort(iccs)[rank(sizes)]
  reversed: sort(iccs)[rank(-iccs)]
plots:
  panels:
    kind: icc-panels
    of:
      panels: '[[y[1], noise_a.g], [y[2], noise_b.g], [y[3], noise_c.g], [y[4], noise_d.g]]'
    labels: {y: '{{ story.axis }}', group: '{{ story.group }}'}
    claims:
      - {that: max(abs(seen - iccs)), below: 0.1, margin: 0.02}
      - {that: panels.least_gap, above: 0, margin: 0.1}
text: |
  Each panel shows a different study of {{ story.members }} in ten {{ story.groups }}. The total variance is about the same in
  all four, but their ICCs are 0, 0.2, 0.5 and 0.8, in some order.

  {{ panels }}
parts:
  - id: match
    kind: matching
    points: 2
    ask: Match each panel with its ICC.
    pairs:
      - {prompt: Panel A, option: '{{ iccs[1] }}'}
      - {prompt: Panel B, option: '{{ iccs[2] }}'}
      - {prompt: Panel C, option: '{{ iccs[3] }}'}
      - {prompt: Panel D, option: '{{ iccs[4] }}'}
    mistakes:
      icc-as-more-points: ['{{ by_size[1] }}', '{{ by_size[2] }}', '{{ by_size[3] }}', '{{ by_size[4] }}']
      icc-order-reversed: ['{{ reversed[1] }}', '{{ reversed[2] }}', '{{ reversed[3] }}', '{{ reversed[4] }}']
    hints:
      - In each panel, compare the scatter of the bars with the scatter of the points around their own bar.
      - Start with the extremes. Even at an ICC of 0 the bars differ a little, because each is a mean of noisy points.
  - id: effect
    kind: choice
    shuffle: false
    ask: >
      In another study, each subject is measured at several times and drawn as a line. The model has a fixed slope for time
      and a random intercept. What happens to its true ICC if
      {{ if change == "steeper" }}all the lines are made steeper by the same amount,
      {{ elif change == "points" }}each line is drawn through twice as many measurements,
      {{ elif change == "apart" }}the lines are moved further apart,
      {{ else }}each subject's measurements scatter more widely around that subject's own trend,{{ end }}
      and nothing else changes?
    options:
      - {text: It rises., when: change == "steeper", mistake: icc-as-steeper-lines}
      - {text: It rises., when: change == "points", mistake: icc-as-more-points}
      - {text: It rises., when: change == "noisier", mistake: icc-order-reversed}
      - {text: It rises., when: change == "apart", right: true}
      - text: It stays the same.
        right: change in ["steeper", "points"]
        feedback: One of the two variances has changed. Which one, and what does that do to the share between subjects?
      - {text: It falls., when: change == "steeper", mistake: icc-as-steeper-lines}
      - {text: It falls., when: change == "points", mistake: icc-as-more-points}
      - {text: It falls., when: change == "noisier", right: true}
      - {text: It falls., when: change == "apart", feedback: 'Which variance do the gaps between the lines show, and where is it in the ICC?'}
    hints:
      - The gaps between the lines show $\tau^2$. The wobble of each line shows $\sigma^2$.
solution: |
  The higher the ICC, the further apart the bars are, and the more tightly each column of points gathers round its own bar.

  - Panel {{ letters[order(iccs)[1]] }} has an ICC of 0: its bars differ only as means of noisy points do.
  - Panel {{ letters[order(iccs)[2]] }} has 0.2: the bars differ more, but the columns still overlap heavily.
  - Panel {{ letters[order(iccs)[3]] }} has 0.5: the bars scatter about as much as the points do around them.
  - Panel {{ letters[order(iccs)[4]] }} has 0.8: the columns are short and far apart.

  Estimated from the points, the ICCs of panels A to D are {{ seen | 2 }}. More points in a column make its bar more
  precise, but do not change the ICC.

  {{ if change == "steeper" }}
  A steeper common slope is a change in the fixed effects. It leaves $\tau^2$ and $\sigma^2$ alone, so the ICC stays the same.
  {{ elif change == "points" }}
  More measurements on each line leave $\tau^2$ and $\sigma^2$ alone, so the ICC stays the same. It is only estimated better.
  {{ elif change == "apart" }}
  Moving the lines apart raises $\tau^2$ and leaves $\sigma^2$ alone, so the ICC rises.
  {{ else }}
  More scatter around each line raises $\sigma^2$ and leaves $\tau^2$ alone, so the ICC falls.
  {{ end }}
checks:
  - given: {iccs: [0.5, 0, 0.8, 0.2], sizes: [16, 22, 30, 40], change: steeper}
    keys: {match: [0.5, 0, 0.8, 0.2], effect: stays the same}
    mistakes: {match: {icc-as-more-points: [0, 0.2, 0.5, 0.8]}, effect: {icc-as-steeper-lines: rises}}
