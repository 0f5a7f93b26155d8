format: 1
extends: prosiaki
variants: [must-play]
rename: {zarlok: hog, Żarłok: {en: Hog, pl: Wieprz}}
rulings:
  opener: {default: number}
rules:
  - id: house.ones
    text: A 1 goes on anything.
    clauses:
      - {action: play, when: value of card is 1, waive: turn.match}
reword:
  stack.hog: {source: variant, notes: []}
exceptions:
  - {theorems: turn.match_decides, premises: [1], after: play, when: value of card is 1}
