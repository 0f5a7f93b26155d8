# One theorem that a short game refutes, and one that no search is long enough to.
format: 1
extends: counting.yaml
theorems:
  - id: ticks.none
    about: [ticks.count]
    text: Counting changes nothing.
    steps: [{after: tick, then: unchanged}]
  - {id: ticks.few, about: [ticks.count], text: The count stays low., always: ticks < 9000}
