# The theorems find neighbours by arithmetic, so that they do not lean on the rules' own `next`.
definitions:
  gap:
    of: {who: seat}
    is: >-
      if number of turn >= number of who then number of turn - number of who
      else players + number of turn - number of who
    means: {en: How many seats clockwise from a player the mover sits., pl: "O ile miejsc w lewo od gracza siedzi ten, czyja jest tura."}
  followed:
    of: {who: seat}
    is: gap of who is (if direction is clockwise then 1 else players - 1)
    means: {en: The mover is the player's neighbour in the direction of play., pl: Kolej przeszła na następnego gracza.}

theorems:
  - id: turn.one_mover
    invariant: turn_order
    about: [turn.order]
    text:
      en: Exactly one seat has the turn, and no other can draw, pass or accept.
      pl: Zawsze trwa tura dokładnie jednego gracza i nikt inny nie może dobrać, spasować ani przyjąć ataku.
    always: >-
      number of turn >= 0 and number of turn < players
      and for every seat s, s is not turn implies not (s may draw or s may pass or s may accept)

  - id: turn.after_play
    invariant: turn_order
    about: [turn.order, card.baleryna]
    text:
      en: >-
        A play in turn hands the turn to the neighbour in the direction of play. An attack that is served at once passes
        over that neighbour, and in a game for two a ruling may let the player of a Baleryna move again.
      pl: >-
        Po zagraniu we własnej turze kolej przechodzi na sąsiada zgodnie z kierunkiem gry. Atak, który działa od razu,
        pomija tego sąsiada, a w grze we dwoje rozstrzygnięcie może pozwolić zagrać po Balerynie ponownie.
    steps:
      - after: play
        given: seat is turn and new winner is nobody and (value of card is not one of chrapek, zarlok or new attack is not none)
        then: >-
          if value of card is baleryna and players is 2 and baleryna_for_two is repeats
          then turn is seat else seat is followed
      - after: play
        given: seat is turn and new winner is nobody and value of card is one of chrapek, zarlok and new attack is none
        then: (if direction is clockwise then left of seat else right of seat) is followed

  - id: turn.lays_own_card
    about: [turn.lay]
    needs: [turn.lay]
    text:
      en: A card that is laid comes from its player's hand, and a coloured one leaves its colour to be matched.
      pl: Zagrana karta pochodzi z ręki zagrywającego, a jeśli ma kolor, to odtąd on obowiązuje.
    steps:
      - after: play
        then: old count of card in hand of seat > 0 and (colour of card is none or colour is colour of card)

  - id: turn.play_moves_one_card
    invariant: conservation
    about: [turn.lay, intercept.copy, win.first]
    needs: [turn.lay]
    text:
      en: A play takes one card from its player's hand, and gives nobody any unless {if zarlok}a Żarłok{else}an attack{end if} is paid for at once.
      pl: Zagranie zabiera z ręki jedną kartę i nikomu żadnej nie dodaje, chyba że karę za {if zarlok}Żarłoka{else}atak{end if} dobiera się od razu.
    steps:
      - after: play
        given: >-
          card is numbered or value of card is one of 0, 1, 2, 3, 4, 5, 6, 7, baleryna, barwnik, milczek, stompek, bystrzak
          or value of card is chrapek and attack is not zarlok or value of card is zarlok and new attack is not none
        then: for every seat s, size of hand of s is old size of hand of s - (if s is seat then 1 else 0)
      - after: play
        then: >-
          for every seat s, for every card c,
          count of c in hand of s >= old count of c in hand of s - (if s is seat and c is card then 1 else 0)

  - id: turn.others_keep_their_cards
    invariant: conservation
    about: [turn.draw, turn.drawn, stack.chrapek, call.catch]
    needs: [turn.draw]
    text:
      en: A draw or an accepted attack changes only the mover's hand, a catch only that of the one caught, and a pass none. Only a play takes a card out of a hand.
      pl: Dobranie i przyjęcie ataku zmieniają karty tylko tego gracza, którego jest tura, złapanie tylko karty złapanego, a spasowanie niczyich. Karta opuszcza rękę tylko przy zagraniu.
    steps:
      - {after: [draw, accept], then: "for every seat s, s is seat or size of hand of s is old size of hand of s"}
      - {after: catch, then: "for every seat s, s is target or size of hand of s is old size of hand of s"}
      - {after: pass, then: "for every seat s, size of hand of s is old size of hand of s"}
      - after: [draw, pass, accept, catch, slap, speak, break_rule]
        then: for every seat s, for every card c, count of c in hand of s >= old count of c in hand of s

  - id: turn.match_decides
    about: [turn.match]
    needs: [turn.match]
    text:
      en: With nothing waiting, the mover's coloured card is accepted just when it has the colour or the top card's value.
      pl: Na początku zwykłej tury kolorową kartę wolno zagrać wtedy i tylko wtedy, gdy ma obowiązujący kolor albo wartość wierzchniej karty.
    steps:
      - after: play
        outcome: any
        given: seat may draw and not has_drawn and seat holds card and colour of card is not none and colour is not none
        then: accepted is (colour of card is old colour or value of card is old value of top)

  - id: turn.after_interception
    invariant: turn_order
    about: [intercept.next]
    text:
      en: After an interception, play goes on from the interceptor and not from the mover who was cut short.
      pl: Po przechwyceniu gra toczy się dalej od przechwytującego, a nie od gracza, któremu przerwano turę.
    steps:
      - after: play
        given: seat is not turn and new winner is nobody
        then: >-
          if value of card is one of chrapek, zarlok and attack is none
          then (if intercept_next is left or direction is clockwise then left of seat else right of seat) is followed
          else if intercept_next is left then gap of seat is 1 else seat is followed

  - id: turn.after_draw
    invariant: turn_order
    about: [turn.draw, turn.drawn, pile.exhausted]
    text:
      en: A draw brings one card at most and cannot be repeated. Then the mover can pass, or the neighbour has the turn.
      pl: Dobranie daje najwyżej jedną kartę i nie można go powtórzyć. Potem gracz może spasować, chyba że kolej przeszła już na sąsiada.
    steps:
      - after: draw
        then: >-
          size of hand of seat <= old size of hand of seat + 1 and not seat may draw
          and (seat may pass or seat is followed)

  - id: turn.draw_is_open
    invariant: conservation
    about: [turn.draw]
    needs: [turn.draw]
    text:
      en: After a number the next mover may draw, and a draw brings a card if the piles have one.
      pl: Po zagraniu liczby następny gracz może dobrać, a dobranie daje kartę, o ile jest jakaś w stosach.
    steps:
      - {after: play, given: card is numbered and new winner is nobody, then: turn may draw}
      - {after: draw, then: size of hand of seat >= old size of hand of seat + old payable of 1}

  - id: turn.only_the_drawn_card
    invariant: turn_order
    about: [turn.drawn]
    needs: [turn.drawn]
    text:
      en: After a draw the mover can lay the new card if it matches, and no other. Only a draw lets anyone pass.
      pl: Po dobraniu gracz może położyć nową kartę, jeśli pasuje, i żadnej innej. Spasować można tylko po dobraniu.
    steps:
      - after: draw
        given: new turn is seat
        then: >-
          for every card c, colour of c is not none implies
          (seat may play c) is (count of c in hand of seat > old count of c in hand of seat and c is matching)
      - after: draw
        given: payable of 1 is 1
        then: >-
          (turn is seat) is (unplayable_draw is waits
          or for some card c, count of c in hand of seat > old count of c in hand of seat and c is matching)
      - {after: [deal, play, pass, accept], then: not turn may pass}
      - {after: play, given: seat may pass and colour of card is none, then: card is old drawn}
      - {after: pass, then: old has_drawn}
      - {after: draw, then: turn is seat or not turn may pass}

  - id: turn.after_pass_or_accept
    invariant: turn_order
    about: [turn.order, turn.drawn]
    text:
      en: A pass or an accepted attack hands the turn to the neighbour, who can start afresh.
      pl: Po spasowaniu albo przyjęciu ataku zwykłą turę zaczyna następny gracz.
    steps:
      - {after: [pass, accept], then: seat is followed and turn may draw}

  - id: turn.only_baleryna_reverses
    invariant: turn_order
    about: [card.baleryna]
    text:
      en: Every Baleryna turns the direction, and nothing else does.
      pl: Kierunek gry zmienia się po każdej Balerynie i tylko po niej.
    steps:
      - {after: play, then: (direction is not old direction) is (value of card is baleryna)}
      - {after: [draw, pass, accept, catch, slap, speak, break_rule], then: direction is old direction}

  - id: turn.reports_move_nothing
    invariant: turn_order
    about: [call.catch, card.milczek, card.stompek, card.bystrzak]
    text:
      en: >-
        A catch {if card.milczek or card.stompek or card.bystrzak}or report{end if} leaves the turn, the colour, the
        attack{if intercept.copy}, the drawn card and the chance to intercept{else} and the drawn card{end if} alone.
      pl: >-
        Złapanie {if card.milczek or card.stompek or card.bystrzak}ani zgłoszenie{end if} nie zmienia tury, koloru,
        ataku{if intercept.copy}, dobranej karty ani szansy na przechwycenie{else} ani dobranej karty{end if}.
    steps:
      - after: [catch, slap, speak, break_rule]
        then: >-
          turn is old turn and colour is old colour and attack is old attack and attack_size is old attack_size
          and has_drawn is old has_drawn and drawn is old drawn and just_played is old just_played

  - id: turn.interception_needs_a_copy
    about: [intercept.copy]
    text:
      en: Nobody plays out of turn unless the deck has that card twice.
      pl: Poza kolejnością można zagrać tylko kartę, która występuje w talii co najmniej dwa razy.
    steps:
      - {after: play, given: seat is not turn, then: count of card in deck >= 2}

  - id: turn.one_thing_waits
    about: [turn.draw, stack.answer, card.stompek]
    text:
      en: A drawn card{if card.stompek}, an attack and a slap{else} and an attack{end if} never wait at the same time.
      pl: Dobrana karta{if card.stompek}, atak i uderzenie w stos{else} i atak{end if} nigdy nie czekają jednocześnie.
    always: (has_drawn implies attack is none and not slap_due) and (slap_due implies attack is none)

  - id: pile.nothing_to_draw
    invariant: turn_order
    about: [pile.exhausted]
    needs: [pile.exhausted]
    text:
      en: A mover who finds no card to draw keeps the turn only under the ruling that says so.
      pl: Gracz, który nie ma czego dobrać, zachowuje turę tylko przy rozstrzygnięciu, które tak stanowi.
    steps:
      - {after: draw, given: payable of 1 is 0, then: (turn is seat) is (exhausted_draw is waits)}
