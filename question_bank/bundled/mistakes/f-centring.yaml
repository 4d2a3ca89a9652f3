intercept-read-at-zero:
  title: Centred intercept read at x = 0
  feedback: >
    You treated the intercept as the value at $x = 0$. An intercept is the value where the predictor *in the model* is zero,
    and here that predictor has been centred.
slope-offset-left-out:
  title: Group's own slope left out
  feedback: You used the average slope. This group has a random slope as well as a random intercept.
slope-changed-by-centring:
  title: Slope thought changed by centring
  feedback: Centring slides the labels along the horizontal axis. Does that tilt any line?
least-variance-sign:
  title: Wrong sign for the point of least variance
  feedback: >
    The sign is reversed. As a check, ask whether the lines that start high are also the steep ones. If they are, the lines are
    already moving apart at zero. If not, they are still drawing together.
intercept-variance-as-divisor:
  title: τ₀₀ for τ₁₁
  feedback: >
    You divided by the variance of the intercepts. Look at which variance multiplies $c$ in the new covariance, and check that
    your answer has the units of the predictor.
conditional-as-marginal:
  title: Conditional read as marginal
  feedback: >
    Setting the random effects to 0 describes one particular group. The link is curved, so undoing it at the average offset is
    not the same as undoing it for every group and then averaging.
coefficient-as-probability-change:
  title: Coefficient read as a change in probability
  feedback: A logistic coefficient is a difference in log-odds. It cannot be added to a probability, or read as a change in one.
coefficient-as-ratio:
  title: Coefficient given for the ratio
  feedback: This is a difference on the scale of the link, which is logarithmic. A ratio is on the original scale.
variance-for-sd:
  title: Variance used for the SD
  feedback: You moved the linear predictor by the *variance* of the random intercepts. The question asks for a step of one standard deviation.
centrings-treated-as-one:
  title: Common and group-mean centring treated as one
  feedback: >
    Subtracting one constant from every row keeps the differences between groups in the predictor. Subtracting each group's own
    mean removes them. The two do not give the same predictor, or the same model.
units-not-squared:
  title: Change of units not squared in a variance
  feedback: The slope is multiplied by the conversion factor. A constant comes out of a covariance once, but out of a variance squared.
units-inverted:
  title: Change of units the wrong way round
  feedback: You converted the wrong way. Over a longer unit of time, does a line rise by more or by less?
diagonal-thought-invariant:
  title: Diagonal D thought unaffected by centring
  feedback: >
    The new intercept contains a multiple of the slope. Can the two still be uncorrelated, as a diagonal matrix says that
    they are?
