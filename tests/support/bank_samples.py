"""Small items for the tests of banks and widgets."""

from accounts.models import User
from question_bank.store.banks import make_bank
from question_bank.store.loading import load_question
from question_bank.store.variants import assign_variants
from tests.support.bank import make_version


def sum_item(item_id="sum", most=900, key="a + 100", extra=""):
    """It has `most` variants."""
    return f"""id: {item_id}
title: A sum
skills: [B1]
given:
  a: {{from: 1, to: {most}}}
text: Start from {{{{ a }}}}.
parts:
  - id: total
    kind: number
    ask: Add a hundred.
    key: {key}
{extra}"""


EVERY_WIDGET = r"""id: every-widget
title: Reading scores in schools
skills: [B1, F2]
given:
  tau2: {from: 2, to: 6, step: 0.5}
  sigma2: {from: 10, to: 20}
tables:
  variances:
    columns:
      Source: '["Between schools", "Within schools"]'
      Variance: '[tau2, sigma2]'
text: |
  Pupil $i$ in school $j$ has the reading score
  $$y_{ij} = \beta_0 + u_j + \varepsilon_{ij}, \qquad u_j \sim N(0, \tau^2).$$
parts:
  - {id: total, kind: number, ask: 'What is the total variance?', key: tau2 + sigma2, decimals: 1, unit: points²}
  - id: rho
    kind: formula
    ask: Write the intraclass correlation in terms of $\tau$ and $\sigma$.
    symbols: {tau: positive, sigma: positive}
    key: tau^2 / (tau^2 + sigma^2)
  - id: model
    kind: model
    ask: Give each school its own intercept, and adjust for age.
    numeric: [score, age]
    factors: [school]
    key: score ~ age + (1 | school)
  - id: V
    kind: matrix
    ask: Give the covariance matrix of two pupils in one school.
    key: '[[tau2 + sigma2, tau2], [tau2, tau2 + sigma2]]'
    decimals: 1
  - id: which
    kind: choice
    ask: Which is the variance between schools?
    options: [{text: $\tau^2$, right: true}, $\sigma^2$, $\tau^2 + \sigma^2$]
  - id: random
    kind: choice
    several: true
    ask: Which of these are random?
    options: [{text: The school's effect, right: true}, {text: The pupil's error, right: true}, The intercept]
  - id: steps
    kind: ordering
    ask: Put these in order, smallest first.
    options: [The variance between schools, The variance within schools, The total variance]
  - id: names
    kind: matching
    ask: Match each term with its meaning.
    pairs:
      - {prompt: $u_j$, option: School effect}
      - {prompt: $\beta_0$, option: Overall mean}
      - {prompt: '$\varepsilon_{ij}$', option: Pupil error}
  - id: why
    kind: essay
    ask: Why are two pupils in one school correlated?
    answer: They share their school's effect.
    rubric: [Names the shared effect]
"""


def teacher(name="instructor"):
    return User.objects.create_user(name, email=f"{name}@example.org", name=name.capitalize(), can_teach=True)


def own_bank(user=None, name="Statistics"):
    user = user or teacher()
    return user, make_bank(user, name)


def loaded_question(item):
    return load_question(assign_variants(make_version(item), "course:1", ["student"])["student"].revision_id)
