# A Żarłok costs four cards in place of three.
extends: prosiaki
constants:
  zarlok_draw: 4

examples:
  stack.zarlok:
    - name: {en: two Żarłoki cost eight cards, pl: dwa Żarłoki kosztują osiem kart}
      table: {top: green-3, hands: [[green-zarlok, red-1, red-2], [blue-zarlok, red-4, red-5], [blue-0]]}
      actions: [0 plays green-zarlok, 1 plays blue-zarlok, 2 accepts]
      expect: {hand_sizes: [2, 2, 9], turn: 0}
