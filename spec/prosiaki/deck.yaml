players: [2, 10]
colours: [red, orange, green, blue]

cards:
  0: {}
  1: {}
  2: {}
  3: {}
  4: {}
  5: {}
  6: {}
  7: {}
  zarlok: {name: {en: Żarłok (Greedy-Piggy), pl: Żarłok}}
  chrapek: {name: {en: Chrapek (Snoring Pig), pl: Chrapek}}
  baleryna: {name: {en: Baleryna (Whirly-Piglet), pl: Baleryna}}
  milczek: {name: {en: Milczek (Silent-Piggy), pl: Milczek}}
  stompek: {name: {en: Stompek (Stompy), pl: Stompek}}
  bystrzak: {name: {en: Bystrzak (Smarty), pl: Bystrzak}}
  barwnik: {name: {en: Barwnik (Pigameleon), pl: Barwnik}, coloured: false}

# Copies in each colour. A card with no colour has this many in all.
deck:
  {0: 2, 1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 7: 2,
   zarlok: 1, chrapek: 1, baleryna: 1, milczek: 1, stompek: 1, bystrzak: 1, barwnik: 4}
