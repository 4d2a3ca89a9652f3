id: where-lines-are-closest
title: Where are the lines closest together?
skills: [F3, F2]
given:
  tau00: {from: 2, to: 6, step: 0.1}
  tau01: {from: -0.7, to: 0.4, step: 0.01}
  tau11: {from: 0.04, to: 0.2, step: 0.01}
  story:
    - {groups: patients, outcome: 'pain scores, in points,', time: month, start: the start of treatment}
    - {groups: pupils, outcome: 'spelling scores, in marks,', time: term, start: the first test}
    - {groups: machines, outcome: 'noise levels, in decibels,', time: month, start: the last service}
let:
  D: [[tau00, tau01], [tau01, tau11]]
  last: 4
  best: -tau01 / tau11
require:
  - 0.05 * tau00 * tau11 < tau01^2 < 0.7 * tau00 * tau11
  - abs(best) < 9 and abs(best - last) > 0.4 and abs(best) > 0.6 and abs(abs(best) - 1) > 0.1
text: |
  A study follows its {{ story.groups }}' {{ story.outcome }} from {{ story.start }} ($t = 0$) to {{ story.time }} {{ last }}. It fits a straight line
  in $t$, with a random intercept and slope whose covariance matrix is

  $$D = \begin{pmatrix} \tau_{00} & \tau_{01} \\ \tau_{01} & \tau_{11} \end{pmatrix} = {{ D | 2 }}.$$

  The analyst wonders whether using $t - c$ in place of $t$ could make the intercept and slope uncorrelated.
parts:
  - id: moved
    kind: formula
    ask: Write the covariance of the random intercept and slope after centring at $c$, in symbols.
    symbols: {tau_00: positive, tau_01: real, tau_11: positive, c: real}
    key: tau_01 + c * tau_11
    mistakes:
      centre-sign: tau_01 - c * tau_11
      unchanged-by-centring:
        value: tau_01
        feedback: The covariance does change, because the new intercept contains a multiple of the slope.
    hints:
      - The new random intercept is the random part of a line's height at $t = c$. The slope is as before.
  - id: centre
    kind: number
    ask: For which $c$ is that covariance 0?
    key: -tau01 / tau11
    decimals: 2
    between: [-100, 100]
    mistakes:
      least-variance-sign: {value: tau01 / tau11, follows: {moved: centre-sign}}
      intercept-variance-as-divisor: -tau01 / tau00
    hints:
      - Set your formula to 0, and solve for $c$. The answer need not lie within the study.
  - id: least
    kind: number
    ask: What is the variance of the random intercept after centring there?
    key: tau00 + 2 * centre * tau01 + centre^2 * tau11
    decimals: 2
    tolerance: 0.002
    between: [0, 1000]
    mistakes:
      cross-term-dropped: tau00 + centre^2 * tau11
      centre-sign: tau00 - 2 * centre * tau01 + centre^2 * tau11
      centre-not-squared: tau00 + 2 * centre * tau01 + centre * tau11
      unchanged-by-centring:
        value: tau00
        feedback: This is the variance at $t = 0$, which you also get by leaving the 2 off the covariance term. The lines are spread differently at $t = c$.
    hints:
      - Find the variance of $b_0 + c\,b_1$.
  - id: determinant
    kind: number
    ask: What is the determinant of the covariance matrix after centring there?
    key: det(D)
    also: [least * tau11]
    decimals: 3
    mistakes:
      determinant-from-old-diagonal: tau00 * tau11
    hints:
      - You know all four entries of the new matrix. Compare your result with the determinant of $D$.
  - id: during
    kind: choice
    shuffle: false
    ask: What does the variance between the lines do during the study, from $t = 0$ to $t = {{ last }}$?
    options:
      - {text: It rises throughout., right: best < 0, feedback: &place 'The variance is a parabola in $t$. Is its lowest point before the study, within it or after it?'}
      - {text: It falls throughout., right: best > last, feedback: *place}
      - {text: It falls and then rises., right: 0 < best < last, feedback: *place}
      - {text: It rises and then falls., feedback: 'The variance is a parabola in $t$, and $t^2$ is multiplied by a variance. Which way up is it?'}
      - {text: It stays the same., mistake: variance-thought-constant, feedback: 'That would need parallel lines, but the slopes vary.'}
    hints:
      - Differentiate the variance of $b_0 + t\,b_1$ with respect to $t$, and compare the result with your first answer.
mistakes:
  determinant-from-old-diagonal:
    title: Old intercept variance used with the new covariance
    feedback: You set the covariance to 0 but kept the old intercept variance. Centring changes both.
solution: |
  The new intercept is $b_0 + c\,b_1$, and its covariance with $b_1$ is $\tau_{01} + c\,\tau_{11}$. That is 0 at

  $$c = -\frac{\tau_{01}}{\tau_{11}} = \frac{ {{ -tau01 | 2 }} }{ {{ tau11 }} } = {{ centre | 2 }}.$$

  The variance of the lines, $\tau_{00} + 2c\,\tau_{01} + c^2\tau_{11}$, has derivative $2(\tau_{01} + c\,\tau_{11})$, so it is least at the same
  point. There it is $\tau_{00} - \tau_{01}^2/\tau_{11} = {{ tau00 }} - {{ tau01^2 / tau11 | 3 }} = {{ least | 3 }}$.

  The new matrix is diagonal, with determinant ${{ least | 3 }} \times {{ tau11 }} = {{ determinant | 3 }}$. The determinant of $D$ is the same: no choice of $c$
  changes it.

  {{ if best < 0 }}
  The lowest point comes before the study, so the lines spread out throughout it. An intercept at that point would be an extrapolation.
  {{ elif best > last }}
  The lowest point comes after the study, so the lines draw together throughout it. An intercept at that point would be an extrapolation.
  {{ else }}
  The lowest point lies within the study, so the lines first draw together and then spread out.
  {{ end }}
checks:
  - given: {tau00: 2, tau01: 0.10, tau11: 0.04}
    keys: {centre: -2.5, least: 1.75, determinant: 0.07, during: rises throughout}
    mistakes: {centre: {least-variance-sign: 2.5, intercept-variance-as-divisor: -0.05}}
