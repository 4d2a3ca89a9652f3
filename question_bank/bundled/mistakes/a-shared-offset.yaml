new-offset-each-row:
  title: A new offset for each row
  feedback: >
    The offset is drawn once for a group, not once for each row. Whatever its value, every row of that group carries it,
    and only the noise is drawn afresh.
offset-left-out:
  title: Group offset left out
  feedback: You left out the group's offset. Every row of a group carries it, as well as the mean and its own noise.
noise-left-out:
  title: Noise left out
  feedback: This is the group's conditional mean. An observed row also carries noise of its own.
whole-deviation-as-residual:
  title: Whole deviation called the residual
  feedback: >
    This is the whole distance from the overall mean. Part of it is the offset that the group shares, and the residual
    is only what is left after that.
residual-sign:
  title: Residual with its sign reversed
  feedback: The sign is reversed. A residual is the observed value minus what the model gives, so a high row has a positive one.
sd-for-covariance:
  title: τ for the covariance
  feedback: >
    This is the standard deviation of the offset. A covariance is in squared units, as a variance is. What is the
    covariance of a quantity with itself?
noise-added-to-covariance:
  title: σ² added to a covariance
  feedback: >
    This is the variance of one row. Two different rows have independent noise, so only what they share can make them
    vary together.
rows-thought-independent:
  title: Rows of one group thought uncorrelated
  feedback: >
    The *noise* of two rows is independent, but the rows are not. When their group's offset is high, it lifts both of
    them.
noise-as-covariance:
  title: σ² for the covariance
  feedback: This is the variance of the noise, which is the one part that two rows do not share.
offset-variance-left-out:
  title: τ² left out of a variance
  feedback: >
    You used only the variance of the noise. That is how much a row varies once its group's offset is known. With the
    group drawn at random, the offset varies too.
noise-variance-left-out:
  title: σ² left out of a variance
  feedback: You used only the variance of the offset. A single row also carries its own noise.
offset-shared-across-groups:
  title: Different groups thought to share an offset
  feedback: >
    Offsets of different groups come from the same distribution, but they are separate, independent draws. Ask what
    rows from two different groups have in common.
correlation-for-covariance:
  title: Correlation for covariance
  feedback: >
    You gave a correlation where a covariance is needed. A covariance keeps the squared units of the outcome, and is not
    divided by anything.
covariance-for-correlation:
  title: Covariance for correlation
  feedback: >
    You gave a covariance where a correlation is needed. Divide by the standard deviations of both rows, which leaves a
    number between −1 and 1.
correlation-thought-to-decay:
  title: Correlation thought to fade with distance
  feedback: >
    Real measurements often do behave like that, but this model cannot. Its offset is the same in every row of a group,
    however far apart the rows are.
one-sign-only:
  title: Only one sign counted
  feedback: This is the chance that all are positive. They also share a sign when all of them are negative.
any-pattern-one-in-k:
  title: Counts of positive signs thought equally likely
  feedback: >
    You treated each possible *number* of positive signs as equally likely. It is the sequences of signs that are
    equally likely, and many more of them are mixed than not.
random-as-arbitrary:
  title: '"Random" read as arbitrary'
  feedback: >
    "Random" does not mean patternless. It means that each group's offset is one draw from a distribution. Once drawn,
    it stays with the group.
offset-as-cause:
  title: Offset read as a cause
  feedback: >
    An offset is a summary of everything unmeasured that keeps a group high or low. The model says how large such
    differences are, and nothing about what causes them.
data-thought-parallel:
  title: Observed lines thought parallel
  feedback: >
    The model makes the *conditional means* parallel. Each observation adds its own noise to those, so the observed
    lines wobble and may cross.
grouping-factor-as-fixed:
  title: Group entered as a fixed factor
  feedback: >
    You entered the grouping column as an ordinary predictor. That estimates a separate coefficient for each group, and
    no variance between them. It belongs in the random part of the model.
slope-for-random-intercept:
  title: Random slope where only an intercept was asked for
  feedback: >
    This also gives each group a slope of its own. The question asks for groups that differ in level only, so that their
    lines are parallel.
wrong-grouping-column:
  title: The wrong grouping column
  feedback: >
    The offsets are attached to the wrong column. The grouping column is the one whose value tells you which rows share
    an offset.
default-method-confused:
  title: Default method of a program mistaken
  feedback: >
    The programs do not all use the same method unless told to. Three of lme4, nlme, statsmodels and Stata share one
    default, and the fourth differs.
random-intercept-for-interaction:
  title: Random intercept thought to account for an interaction
  feedback: >
    A random intercept moves all the rows of its group up or down together, and averages zero. It describes how rows
    vary around the mean, and cannot repair a mean of the wrong shape.
levels-for-differences:
  title: Different levels read as an interaction
  feedback: >
    Sites that differ in their overall level need only a main effect of site. An interaction is about whether the
    *difference* between the groups changes from site to site.
interaction-left-out:
  title: Interaction left out
  feedback: With main effects only, the model forces the difference between the groups to be the same at every site.
