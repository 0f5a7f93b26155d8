title:
  en: A player draws until a card matches or none is left.
  pl: Gracz dobiera, aż trafi na pasującą kartę albo karty się skończą.
needs: [turn.draw, turn.drawn]

rulings:
  unplayable_draw: waits
  draw_until:
    text: {en: "Does one draw take all the cards up to the one that matches?", pl: "Czy jedno dobranie obejmuje wszystkie karty aż do pasującej?"}
    values:
      one_at_a_time: {en: "No: the player draws again for each.", pl: "Nie: każdą kartę dobiera się osobno."}
      all_at_once: {en: Yes., pl: Tak.}

definitions:
  still_drawing:
    is: has_drawn and drawn is not none and drawn is not matching and size of draw_pile + size of play_pile > 1
    rule: turn.draw_until
    means: {en: "The drawn card does not match, and more are left.", pl: "Dobrana karta nie pasuje, a są jeszcze inne."}

events:
  draws_to_a_match:
    means: {en: A player takes cards until one matches., pl: "Gracz bierze karty, aż któraś będzie pasować."}
    fields:
      who: {type: seat}
    fixed:
      stocked: size of draw_pile > 0
    steps: [first, refill, rest]

phrases:
  still_drawing: {en: "the drawing is unfinished", pl: "dobieranie jeszcze trwa"}
  not still_drawing: {en: "no drawing is unfinished", pl: "dobieranie już nie trwa"}
  draws_to_a_match: {en: "{who} draws up to a match", pl: "{who} dobiera aż do pasującej karty"}
  first of draws_to_a_match: {en: "when {who} has to draw up to a match", pl: "gdy {who} ma dobierać aż do pasującej karty"}
  refill of draws_to_a_match: {en: "when {who} has searched the draw pile for a match", pl: "gdy {who} przeszuka w ten sposób stos doboru"}
  rest of draws_to_a_match: {en: "when {who} goes on searching, after any reshuffle", pl: "gdy {who} szuka dalej, po ewentualnym tasowaniu"}
  stocked: {en: "the draw pile had cards at first", pl: "w stosie doboru były z początku karty"}
  not stocked: {en: "the draw pile was empty from the first", pl: "stos doboru był od początku pusty"}

rules:
  - id: turn.draw_until
    title: {en: Drawing until a card matches, pl: Dobieranie do skutku}
    source: {variant: draw-until-playable}
    text:
      en: A player who draws has to go on until a card matches or none is left{if not turn.forced_play and not turn.auto_play}, and only then may pass{end if}.
      pl: >-
        Gracz, który dobiera, robi to aż do pasującej karty albo do wyczerpania
        kart{if not turn.forced_play and not turn.auto_play} i dopiero wtedy może spasować{end if}.
    notes:
      - mark: variant
        en: >-
          The piles are reshuffled on the way. {if not turn.any_card and not turn.forced_play and not turn.auto_play}The
          last card drawn is the one that may be played, or kept.{end if}
        pl: >-
          Po drodze tasuje się stos gry. {if not turn.any_card and not turn.forced_play and not turn.auto_play}Zagrać
          albo zatrzymać można kartę dobraną jako ostatnią.{end if}
      - mark: variant
        en: A match that comes as a penalty in between is no reason to stop.
        pl: Pasująca karta dobrana w międzyczasie za karę nie przerywa dobierania.
    clauses:
      - {action: draw, allow: still_drawing}
      - {action: pass, require: not still_drawing}
      - {action: draw, when: still_drawing, waive: turn.must_play}
      - action: draw
        step: take
        when: draw_until is all_at_once
        instead_of: turn.draw
        then: [seat draws_to_a_match, set has_drawn to yes]
      - {event: draws_to_a_match, step: first, then: [deal to who until matching]}
      - event: draws_to_a_match
        step: refill
        when: not stocked or last_dealt is not matching or size of draw_pile is 0 and reshuffle is when_emptied
        then: [shuffle play_pile into draw_pile]
      - event: draws_to_a_match
        step: rest
        when: not stocked or last_dealt is not matching
        then: [deal to who until matching]
    examples:
      - name: {en: the second card matches, pl: pasuje druga karta}
        table: {top: green-3, draw_pile: [red-6, green-6], hands: [[red-1], [red-2]]}
        actions: [0 draws, {do: 0 passes, refused: turn.draw_until}, 0 draws, 0 passes]
        expect: {hand_sizes: [3, 1], turn: 1}
      - name: {en: one draw takes both, pl: jedno dobranie daje obie}
        rulings: {draw_until: all_at_once}
        table: {top: green-3, draw_pile: [red-6, green-6], hands: [[red-1], [red-2]]}
        actions: [0 draws, 0 plays green-6]
        expect: {hands: [[red-1, red-6], [red-2]]}

exceptions:
  - {theorems: turn.no_match_is_left_drawn, premises: [4], when: draw_until is all_at_once}
  - {theorems: [turn.keeps_no_match], after: draw, when: draw_until is all_at_once}
  - {theorems: turn.plays_if_able, after: draw, when: old still_drawing}
  - {theorems: turn.after_draw, after: draw, when: still_drawing or draw_until is all_at_once}
  - {theorems: turn.draws_again, after: draw, when: still_drawing or draw_until is all_at_once}

theorems:
  - id: turn.draws_to_a_match
    invariant: conservation
    about: [turn.draw_until]
    text:
      en: >-
        Whoever may pass after a draw has gained a card that matches, or has left none to draw. The turn stays, or goes
        to the neighbour. A draw brings several cards only under the ruling that says so.
      pl: >-
        Kto po dobraniu może spasować, ten dostał pasującą kartę albo nie ma już czego dobrać. Tura trwa dalej albo
        przechodzi na sąsiada. Kilka kart naraz dobiera się tylko wtedy, gdy tak mówi rozstrzygnięcie.
    steps:
      - after: draw
        then: >-
          not seat may pass or payable of 1 is 0
          or for some card c, c is matching and count of c in hand of seat > old count of c in hand of seat
      - after: draw
        then: >-
          (turn is seat or seat is followed)
          and (draw_until is all_at_once or size of hand of seat <= old size of hand of seat + 1)
