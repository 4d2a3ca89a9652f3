zeros-for-ones:
  title: Zeros in the intercept column
  feedback: A column of zeros would multiply $\beta_0$ away. What must it be multiplied by to reach every row unchanged?
factor-coded-as-number:
  title: Factor coded as one numeric column
  feedback: >
    You numbered the levels in one column. That forces them into equal steps along a line. A factor needs indicator
    columns, so that each level can have a mean of its own.
indicator-for-every-level:
  title: An indicator for every level, and an intercept
  feedback: >
    Your indicator columns add up to the column of ones, so the coefficients could not be told apart. One column is
    redundant.
group-labels-for-indicators:
  title: Z written as one column
  feedback: >
    One column gives the model one random effect in all. Each group has an offset of its own, so each needs a column
    that picks out its rows.
offset-in-first-row-of-group:
  title: Offset given to a group's first row only
  feedback: A group's offset belongs to all of its rows, so each of them needs a 1 in that group's column.
shift-added-to-count:
  title: δ added to the count
  feedback: >
    The shift is on the log scale, so it cannot be added to an expected count. Add it to the linear predictor, and only
    then take the exponential.
equal-steps-on-response-scale:
  title: Equal shifts expected on the response scale
  feedback: >
    The linear predictors all move by the same amount, but the link is curved. Equal steps on its scale are unequal steps
    on the scale of the response.
link-not-undone:
  title: Linear predictor given for the mean
  feedback: This is the linear predictor, which is on the scale of the link. Undo the link to get the mean.
equal-means-as-equal-data:
  title: Equal means read as equal observations
  feedback: The model gives the rows the same *mean*. The observations still scatter around it.
mean-follows-unused-column:
  title: Mean thought to follow a column that is not in the model
  feedback: A column of the data affects the model's means only if it is also a column of $X$.
reference-group-in-z:
  title: Reference coding used for Z
  feedback: >
    You coded the groups as you would a fixed factor. Random offsets have no reference group: every group has an offset of its
    own, and a column that picks out only its rows.
