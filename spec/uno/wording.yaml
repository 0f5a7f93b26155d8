# The rules that UNO shares with Prosiaki. Their marks cite a page that is not about this game.
reword:
  setup.deck: {source: &uno {inferred: classic UNO}, notes: []}
  setup.shuffle: {source: *uno}
  setup.starter:
    source: *uno
    text:
      en: The player on the dealer's left is the starter, and play goes clockwise.
      pl: Zaczyna gracz po lewej stronie rozdającego, a gra toczy się zgodnie z ruchem wskazówek zegara.
  setup.opener:
    source: *uno
    text:
      en: An opening Draw Two or Skip attacks the starter, and a Reverse turns the direction. Every card matches an opening Wild.
      pl: Plus Dwa albo Postój odkryty na początku gry atakuje pierwszego gracza, a Nawrotka odwraca kierunek. Do Jokera odkrytego na początku pasuje każda karta.
  turn.order: {source: *uno}
  turn.lay: {source: *uno}
  turn.match: {source: *uno}
  turn.draw: {source: *uno}
  turn.drawn: {source: *uno}
  call.needed:
    source: *uno
    notes:
      - {mark: convention, en: A call that is not needed is ignored., pl: Zbędny okrzyk nie ma znaczenia.}
  call.catch: {source: *uno}
  call.window: {source: *uno}
  stack.skip: {source: *uno, notes: []}
  stack.draw_two: {source: *uno, notes: []}
  card.reverse:
    source: *uno
    notes:
      - mark: ruling
        rulings: {reverse_for_two: repeats}
        en: In a game for two its player moves again.
        pl: W grze we dwoje ten sam gracz gra ponownie.
  card.wild: {source: *uno}
  pile.reshuffle: {source: *uno}
  win.first:
    source: *uno
    text:
      en: The first player to run out of cards wins the round. A last Draw Two still makes its victim draw.
      pl: Kto pierwszy pozbędzie się kart, wygrywa rundę. Ostatni Plus Dwa nadal zmusza zaatakowanego do dobrania.
  win.final:
    source: *uno
    text: {en: The win ends the round., pl: Wygrana kończy rundę.}

examples:
  call.catch:
    - name: {en: a catch costs two cards, pl: złapanie kosztuje dwie karty}
      table: {top: green-3, hands: [[green-5, red-1], [red-2], [red-4]]}
      actions: [0 plays green-5, 2 catches 0]
      expect: {hand_sizes: [3, 1, 1], turn: 1}
  stack.skip:
    - name: {en: a Skip costs the turn, pl: Postój kosztuje turę}
      table: {top: green-3, hands: [[green-skip, red-1, red-2], [red-4], [blue-0]]}
      actions: [0 plays green-skip, 1 accepts]
      expect: {hand_sizes: [2, 1, 1], turn: 2}
  stack.draw_two:
    - name: {en: two cards and the turn, pl: dwie karty i tura}
      table: {top: green-3, hands: [[green-draw_two, red-1, red-2], [red-4], [blue-0]]}
      actions: [0 plays green-draw_two, 1 accepts]
      expect: {hand_sizes: [2, 3, 1], turn: 2}
  pile.reshuffle:
    - name: {en: a penalty runs on across the reshuffle, pl: karę dobiera się dalej po przetasowaniu}
      table: {top: green-3, draw_pile: [blue-0], rest: play_pile, hands: [[green-5, red-1], [red-2]]}
      actions: [0 plays green-5, 1 catches 0]
      expect: {hand_sizes: [3, 1], play_pile: [green-5]}
