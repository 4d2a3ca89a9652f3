id: mean-offset-noise
title: Build rows from a mean, an offset and noise
skills: [A1]
given:
  mu:     {from: 11, to: 15, step: 0.1}
  draws:  {from: -2.5, to: 2.5, step: 0.1, without: [0], count: 5, distinct: true}
  noise:  {from: -0.9, to: 0.9, step: 0.1, without: [0], count: 5}
  rows:   [[1, 1, 1, 2, 2], [1, 1, 2, 2, 2], [1, 1, 2, 2, 3], [1, 1, 2, 3, 3]]
  later:  {from: -1.2, to: 1.2, step: 0.1, without: [0]}
  story:
    - {group: patient, Group: Patient, row: blood test, outcome: haemoglobin level, unit: g/dL}
    - {group: tree, Group: Tree, row: leaf, outcome: leaf length, unit: cm}
    - {group: batch, Group: Batch, row: sample, outcome: curing time, unit: minutes}
let:
  seen: {value: 'mu + draws[2] + later', decimals: 1}
tables:
  layout:
    columns: {Row: 'seq(1, 5)', Group: rows, Noise: {value: noise, decimals: 1}}
    headings: [Row, '{{ story.Group }}', 'Noise $e_{ij}$']
text: |
  You are simulating a study by hand. The {{ story.outcome }}, in {{ story.unit }}, for {{ story.row }} $j$ of
  {{ story.group }} $i$ is

  $$Y_{ij} = \mu + b_i + e_{ij},$$

  with overall mean $\mu = {{ mu }}$. The noise has been drawn already:

  {{ layout }}

  Here are five draws from the distribution of the offsets: ${{ draws | 1 }}$. Work down the table, and take the next
  draw from this list whenever the model calls for one.
parts:
  - id: first
    kind: number
    ask: What is the {{ story.outcome }} in row 1?
    key: mu + draws[1] + noise[1]
    decimals: 1
    unit: '{{ story.unit }}'
    mistakes:
      offset-left-out: mu + noise[1]
      noise-left-out: mu + draws[1]
    hints:
      - The model has three terms, and you have a value for each.
      - Row 1 takes the first offset in the list.
  - id: offsets
    kind: matrix
    ask: Write the offset $b_i$ that each of the five rows carries.
    row_labels: [Row 1, Row 2, Row 3, Row 4, Row 5]
    key: draws[rows]
    decimals: 1
    mistakes:
      new-offset-each-row: draws
      offset-in-first-row-of-group: draws[rows] * c(1, diff(rows))
    hints:
      - The offset has the subscript $i$, and no $j$.
      - You need a new draw only when you come to a new {{ story.group }}, so some draws go unused.
  - id: outcomes
    kind: matrix
    ask: Write the {{ story.outcome }} in each of the five rows.
    row_labels: [Row 1, Row 2, Row 3, Row 4, Row 5]
    key: mu + offsets + noise
    decimals: 1
    mistakes:
      new-offset-each-row: mu + draws + noise
      offset-left-out: mu + noise
      noise-left-out: mu + offsets
    hints:
      - Add the mean, the row's offset and the row's noise.
  - id: residual
    kind: number
    ask: One more {{ story.row }} of {{ story.group }} 2 gives {{ seen }} {{ story.unit }}. What is its noise, or residual, $e_{ij}$?
    key: seen - mu - offsets[3 if rows[3] == 2 else 4]
    decimals: 1
    unit: '{{ story.unit }}'
    mistakes:
      whole-deviation-as-residual: seen - mu
      residual-sign: mu + draws[2] - seen
    hints:
      - This {{ story.group }} already has an offset.
      - Take both the overall mean and that offset from the observed value.
solution: |
  Each {{ story.group }} draws one offset and keeps it. {{ story.Group }} 1 has $b_1 = {{ draws[1] | 1 }}$, so row 1 is

  $$Y_{11} = {{ mu }} {{ draws[1] | 1 | signed }} {{ noise[1] | 1 | signed }} = {{ first | 1 }}.$$

  Down the table the offset changes only when the {{ story.group }} does, while the noise is new in every row:

  $${{ mu }} + {{ offsets | 1 | column }} + {{ noise | 1 | column }} = {{ outcomes | 1 | column }}.$$

  The extra {{ story.row }} differs from the overall mean by ${{ seen - mu | 1 }}$. The offset of its {{ story.group }}
  accounts for ${{ draws[2] | 1 }}$, which leaves a residual of
  ${{ seen }} - {{ mu }} - {{ draws[2] | 1 | brackets }} = {{ residual | 1 }}$.
checks:
  - given:
      mu: 12.0
      draws: [2.5, -1.5, 0.7, 1.1, -0.2]
      noise: [-0.4, 0.3, 0.1, 0.6, -0.5]
      rows: [1, 1, 1, 2, 2]
      later: 0.8
    keys: {first: 14.1, offsets: [2.5, 2.5, 2.5, -1.5, -1.5], outcomes: [14.1, 14.8, 14.6, 11.1, 10.0], residual: 0.8}
    mistakes: {residual: {whole-deviation-as-residual: -0.7}}
