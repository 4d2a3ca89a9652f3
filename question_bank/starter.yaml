# Change anything here, and the preview follows.
id: new-item
title: The intraclass correlation
skills: [B1]
given:
  tau2:   {from: 1.5, to: 9, step: 0.05}
  sigma2: {from: 10, to: 20, step: 0.05}
text: |
  In a study of pupils in schools, the variance of reading scores
  between schools is $\tau^2 = {{ tau2 }}$, and within schools
  $\sigma^2 = {{ sigma2 }}$.
parts:
  - id: icc
    kind: number
    ask: What is the intraclass correlation?
    key: tau2 / (tau2 + sigma2)
    decimals: 2
    hints:
      - What share of the total variance lies between schools?
    mistakes:
      variance-ratio: tau2 / sigma2
solution: |
  $$\frac{ {{ tau2 }} }{ {{ tau2 }} + {{ sigma2 }} } = {{ icc }}$$
