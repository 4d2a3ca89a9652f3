id: read-the-syntax
title: One random intercept in four programs
skills: [A6]
given:
  shown: [lme4, nlme, Stata]
  target: [lme4, nlme, Stata, statsmodels]
  m: {from: 14, to: 60}
  n: {from: 4, to: 8}
  story:
    - {y: pain, x: week, g: patient, what: 'pain scores, from 0 to 100, at weekly visits of each patient'}
    - {y: height, x: age, g: child, what: 'heights, in cm, of each child at several ages'}
    - {y: mass, x: day, g: chick, what: 'masses, in grams, of each chick on several days'}
    - {y: strength, x: heat, g: batch, what: 'strengths, in MPa, of samples from each batch, cured at several levels of heat'}
let:
  y: story.y
  x: story.x
  g: story.g
require:
  - shown != target
text: |
  A data set `dat` holds {{ story.what }}. Its columns are `{{ y }}`, `{{ x }}` and the factor `{{ g }}`.
  A colleague who uses {{ shown }} fits this model:

  ```
  {{ if shown == "lme4" }}
  lmer({{ y }} ~ {{ x }} + (1 | {{ g }}), data = dat)
  {{ elif shown == "nlme" }}
  lme({{ y }} ~ {{ x }}, random = ~ 1 | {{ g }}, data = dat)
  {{ else }}
  mixed {{ y }} {{ x }} || {{ g }}:
  {{ end }}
  ```
parts:
  - id: tokens
    kind: matching
    ask: What does each piece of the command do?
    points: 2
    pairs:
      - {prompt: '`{{ x }}`', option: 'Adds a fixed slope, the same for every group'}
      - {prompt: '`1`', option: 'Says that the intercept, and nothing else, varies between groups', when: shown != "Stata"}
      - {prompt: '`|`', option: Separates what varies from the groups that it varies between, when: shown != "Stata"}
      - {prompt: '`||`', option: Ends the fixed part and starts a random part, when: shown == "Stata"}
      - {prompt: '`{{ g }}`', option: Says which rows share an offset}
      - {prompt: 'The `:` with nothing after it', option: 'Says that the intercept, and nothing else, varies between groups', when: shown == "Stata"}
      - {prompt: '`random = ~`', option: Starts a separate formula for the random part, when: shown == "nlme"}
      - {prompt: 'The pair of brackets around `1 | {{ g }}`', option: Marks off a random term within the one formula, when: shown == "lme4"}
    extra:
      - Fixes the variance of the offsets at one
      - Adds a fixed coefficient for every group
    hints:
      - Read the random part as "an intercept for each {{ g }}".
      - In an R formula, `1` stands for the column of ones. Stata includes the intercept without being asked.
  - id: offsets
    kind: number
    ask: The data have {{ m * n }} rows, {{ n }} for each {{ g }}. How many random offsets does this model have?
    key: m
    mistakes:
      new-offset-each-row: {value: m * n, feedback: 'That is one for each row. Which rows does the command say share an offset?'}
      one-read-as-count: 1
      wrong-grouping-column: {value: n, feedback: 'That is the number of rows that share each offset, not the number of offsets.'}
      grouping-factor-as-fixed: {value: m - 1, feedback: 'A fixed factor would need that many coefficients. Random offsets have no reference level.'}
    hints:
      - There is one for each level of the grouping column.
  - id: translation
    kind: choice
    ask: Which command fits the same model in {{ target }}? Leave aside the method of estimation.
    options:
      - {when: target == "lme4", right: true, text: '`lmer({{ y }} ~ {{ x }} + (1 | {{ g }}), data = dat)`'}
      - {when: target == "lme4", mistake: slope-for-random-intercept, text: '`lmer({{ y }} ~ {{ x }} + ({{ x }} | {{ g }}), data = dat)`'}
      - {when: target == "lme4", mistake: wrong-grouping-column, text: '`lmer({{ y }} ~ {{ x }} + (1 | {{ x }}), data = dat)`'}
      - {when: target == "nlme", right: true, text: '`lme({{ y }} ~ {{ x }}, random = ~ 1 | {{ g }}, data = dat)`'}
      - {when: target == "nlme", mistake: slope-for-random-intercept, text: '`lme({{ y }} ~ {{ x }}, random = ~ {{ x }} | {{ g }}, data = dat)`'}
      - {when: target == "nlme", mistake: wrong-grouping-column, text: '`lme({{ y }} ~ {{ x }}, random = ~ 1 | {{ x }}, data = dat)`'}
      - {when: 'target in ["lme4", "nlme"]', mistake: grouping-factor-as-fixed, text: '`lm({{ y }} ~ {{ x }} + {{ g }}, data = dat)`'}
      - {when: target == "Stata", right: true, text: '`mixed {{ y }} {{ x }} || {{ g }}:`'}
      - {when: target == "Stata", mistake: slope-for-random-intercept, text: '`mixed {{ y }} {{ x }} || {{ g }}: {{ x }}`'}
      - {when: target == "Stata", mistake: wrong-grouping-column, text: '`mixed {{ y }} {{ x }} || {{ x }}:`'}
      - {when: target == "Stata", mistake: grouping-factor-as-fixed, text: '`mixed {{ y }} {{ x }} i.{{ g }}`'}
      - {when: target == "statsmodels", right: true, text: '`smf.mixedlm("{{ y }} ~ {{ x }}", dat, groups="{{ g }}").fit()`'}
      - when: target == "statsmodels"
        mistake: slope-for-random-intercept
        text: '`smf.mixedlm("{{ y }} ~ {{ x }}", dat, groups="{{ g }}", re_formula="~{{ x }}").fit()`'
      - {when: target == "statsmodels", mistake: wrong-grouping-column, text: '`smf.mixedlm("{{ y }} ~ {{ x }}", dat, groups="{{ x }}").fit()`'}
      - {when: target == "statsmodels", mistake: grouping-factor-as-fixed, text: '`smf.ols("{{ y }} ~ {{ x }} + C({{ g }})", dat).fit()`'}
    hints:
      - Check two things in each command. Which column makes the groups, and what may vary between them?
  - id: method
    kind: choice
    shuffle: false
    ask: Your colleague runs the model in {{ shown }} and you run it in {{ target }}. Neither of you sets a method. Which are used?
    options:
      - {text: Both use REML., right: '"Stata" != shown and "Stata" != target', mistake: default-method-confused}
      - {text: Both use ML., mistake: default-method-confused}
      - {text: '{{ shown }} uses ML, and {{ target }} uses REML.', right: shown == "Stata", mistake: default-method-confused}
      - {text: '{{ shown }} uses REML, and {{ target }} uses ML.', right: target == "Stata", mistake: default-method-confused}
    hints:
      - Each program names its method near the top of its output. Look at a printout from each, or at its manual.
mistakes:
  one-read-as-count:
    title: One offset for the whole data set
    feedback: The model has one random *term*, with one variance. That term takes a separate value in each group.
solution: |
  The model has a fixed intercept, a fixed slope for `{{ x }}`, and one random offset for each `{{ g }}`, which makes
  ${{ m * n }} / {{ n }} = {{ m }}$ offsets:

  ```
  lme4         lmer({{ y }} ~ {{ x }} + (1 | {{ g }}), data = dat)
  nlme         lme({{ y }} ~ {{ x }}, random = ~ 1 | {{ g }}, data = dat)
  Stata        mixed {{ y }} {{ x }} || {{ g }}:
  statsmodels  smf.mixedlm("{{ y }} ~ {{ x }}", dat, groups="{{ g }}").fit()
  ```

  In R, the left of the bar says what varies, and `1` is the intercept. The right of the bar says which rows share a value.
  lme4 puts that term in brackets within the formula, and nlme gives it a formula of its own. In Stata, `||` starts the
  random part, the grouping column comes before the colon, and any random slopes would come after it.

  lme4, nlme and statsmodels use REML unless told otherwise. Stata uses ML unless you add `, reml`.
  {{ if "Stata" in [shown, target] }}
  So your variance estimates will differ a little from your colleague's, although the model is the same.
  {{ else }}
  So you and your colleague should get the same estimates.
  {{ end }}
checks:
  - {given: {shown: Stata, target: lme4}, keys: {method: Stata uses ML}}
  - {given: {shown: nlme, target: Stata}, keys: {method: Stata uses ML}}
  - {given: {shown: lme4, target: statsmodels}, keys: {method: Both use REML}}
