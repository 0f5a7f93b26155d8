# The larger of the two published contents of the game: every special card twice.
format: 1
name: prosiaki-120
title: {en: Prosiaki with 120 cards, pl: Prosiaki ze 120 kartami}
extends: prosiaki
deck: {zarlok: 2, chrapek: 2, baleryna: 2, milczek: 2, stompek: 2, bystrzak: 2, barwnik: 8}

examples:
  setup.deck:
    - name: {en: ten players leave 39 cards to draw, pl: przy dziesięciu graczach zostaje 39 kart do dobierania}
      deal: {players: 10, starter: 0}
      table: {top: green-7}
      expect: {draw_pile_size: 39}
