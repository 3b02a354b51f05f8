"""What can be asked of a problem. Each operation is written once, over the problem record.

`solve`, `validate`, `check`, `explain`, `generate` and `describe` are the operations. `compare` and
`verdict` serve every checker. `plan` lists a problem's tests. `ladder` and `hunt` make the inputs
of the page's "Find my mistake".
"""
