# `optional` joined format 1 after its first release.
extends: prosiaki
rules:
  - id: house.quiet
    optional: true
    text: Nobody calls with a Milczek.
    clauses:
      - {action: play, when: call, require: value of card is not milczek}
