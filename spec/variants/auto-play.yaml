title:
  en: A drawn card that matches is laid as part of the draw. A Barwnik waits for its colour.
  pl: Dobrana karta, która pasuje, trafia na stos od razu. Barwnik czeka na wybór koloru.
needs: [turn.drawn]

rulings:
  auto_play_call:
    text: {en: "Can a player be caught whom a card laid by itself leaves with one?", pl: "Czy można złapać gracza, któremu po samoczynnym zagraniu została jedna karta?"}
    values:
      safe: {en: "No: they had no chance to call.", pl: "Nie: nie miał kiedy zawołać."}
      open: {en: Yes., pl: Tak.}

variables:
  auto_playing:
    type: flag
    means: {en: The drawn card is being laid., pl: Dobrana karta jest właśnie kładziona.}

definitions:
  laid_with_the_draw:
    is: drawn is top and not has_drawn
    means: {en: "After a draw: its card has been laid.", pl: "Po dobraniu: karta została już położona."}

actions:
  draw:
    steps: [look, lay]

phrases:
  lay of draw: {en: "when {seat} has drawn and looked at the card", pl: "gdy {seat} dobierze kartę i ją obejrzy"}
  auto_playing: {en: "the card is being laid as part of a draw", pl: "karta jest kładziona w ramach dobrania"}
  not auto_playing: {en: "no card is being laid as part of a draw", pl: "żadna karta nie jest kładziona w ramach dobrania"}

rules:
  - id: turn.auto_play
    title: {en: A drawn card plays itself, pl: Samoczynne zagranie dobranej karty}
    source: {variant: auto-play}
    text:
      en: A drawn card that matches is played at once, as part of the draw, with its usual effect.
      pl: Dobrana karta, która pasuje, zostaje zagrana od razu, w ramach dobrania, i działa tak jak zwykle.
    notes:
      - mark: variant
        en: A card that needs a choice{if card.barwnik and not card.choose_colour}, such as a Barwnik,{end if} waits. {if not turn.forced_play}The player may then play it or keep it.{end if}
        pl: Karta wymagająca wyboru{if card.barwnik and not card.choose_colour}, na przykład Barwnik,{end if} czeka. {if not turn.forced_play}Gracz może ją wtedy zagrać albo zatrzymać.{end if}
      - mark: ruling
        needs: [call.needed, call.catch]
        rulings: {auto_play_call: safe}
        en: A player who is left with one card this way cannot be caught.
        pl: Gracza, któremu w ten sposób zostaje jedna karta, nie można złapać.
    clauses:
      - action: draw
        step: lay
        when: has_drawn and seat may play drawn
        then: [set auto_playing to yes, seat plays drawn]
      - action: play
        step: effect
        when: auto_playing and auto_play_call is safe
        instead_of: call.needed
        then: [set forgetful to nobody]
      - {action: play, step: hand_on, then: [set auto_playing to no]}
    examples:
      - name: {en: a drawn green 6 is laid, pl: dobrana zielona 6 trafia na stos}
        table: {top: green-3, draw_pile: [green-6], hands: [[red-1, red-4], [red-2]]}
        actions: [0 draws]
        expect: {top: green-6, hand_sizes: [2, 1], turn: 1}
      - name: {en: a Barwnik waits, pl: Barwnik czeka}
        table: {top: green-3, draw_pile: [barwnik], hands: [[red-1, red-4], [red-2]]}
        actions: [0 draws, 0 plays barwnik naming red]

# Such a draw is a play too. What the theorems say of a mere draw is not claimed of it, and their history follows it.
exceptions:
  - theorems:
      [call.until_the_next_move, card.barwnik_gives_the_colour, pile.top_stays, pile.shuffled_when_due,
       stack.attacks_the_next, turn.after_draw, turn.draw_is_open, turn.only_the_drawn_card, turn.only_baleryna_reverses,
       turn.others_keep_their_cards, turn.draws_to_a_match, turn.draws_again]
    after: draw
    when: laid_with_the_draw
  - {history: called, after: draw, when: laid_with_the_draw and who is seat, is: auto_play_call is safe}
  - {history: caught, after: draw, when: laid_with_the_draw and who is seat, is: no}
  - {history: chain, after: draw, when: laid_with_the_draw and attack is zarlok, is: 1}
  - {history: last_player, after: draw, when: laid_with_the_draw, is: seat}
  - {history: last_move_laid, after: draw, when: laid_with_the_draw, is: yes}
  - {history: unslapped, after: draw, when: laid_with_the_draw, is: value of top is stompek}
  - {history: bystrzak_seen, after: draw, when: laid_with_the_draw and value of top is bystrzak, is: yes}
  - history: held_the_colour
    after: draw
    when: laid_with_the_draw
    is: old (colour is not none and for some card c in hand of seat, colour of c is colour)
  - history: hushed_by
    after: draw
    when: laid_with_the_draw and (value of top is milczek or seat is old hushed_by)
    is: if value of top is milczek then seat else nobody

theorems:
  - id: turn.no_match_is_left_drawn
    invariant: turn_order
    about: [turn.auto_play]
    text:
      en: >-
        After a draw the new card can no longer be laid without a choice, and a card that was laid matched. Unless it is
        a 0 or an attack that is served at once, it leaves each hand its size and ends the turn as any play does.
      pl: >-
        Po dobraniu nowej karty nie da się już położyć bez dokonania wyboru, a karta położona pasowała. O ile nie jest
        to 0 ani atak, który działa od razu, liczba kart w rękach się nie zmienia, a tura kończy się jak po każdym
        zagraniu.
    always: not auto_playing
    steps:
      - {after: draw, given: new has_drawn, then: not seat may play drawn}
      - after: draw
        given: colour is not none and top is not new top
        then: colour is colour of top and (colour is old colour or value of top is old value of top)
      - after: draw
        given: &no_card_is_owed >-
          new (laid_with_the_draw and colour of top is not none and (attack is not none or value of top is not one of 0, chrapek, zarlok))
        then: >-
          (for every seat s, s is seat or size of hand of s is old size of hand of s)
          and (seat is followed or turn is seat and value of top is baleryna and baleryna_for_two is repeats)
      - {after: draw, given: *no_card_is_owed, then: size of hand of seat is old size of hand of seat}
      - {after: draw, then: (direction is not old direction) is (laid_with_the_draw and value of top is baleryna)}
