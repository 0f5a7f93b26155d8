rulings:
  opening_wild:
    text: {en: "What follows a Wild that starts the pile?", pl: "Co się dzieje, gdy stos gry otwiera Joker?"}
    values:
      any_card: {en: Every card matches it., pl: Pasuje do niego każda karta.}
      starter_chooses: {en: "The starter names a colour, and then plays.", pl: "Rozpoczynający wybiera kolor, a potem gra."}

# The variant `choose-colour` declares these two in the same words.
definitions:
  colour_due:
    is: no
    means: {en: The mover has to name a colour before anything else., pl: Gracz musi najpierw wybrać kolor.}

actions:
  choose:
    verb: {en: chooses, pl: wybiera}
    means: {en: Name the colour to match., pl: Wybór obowiązującego koloru.}
    move: true
    fields:
      named_colour: {type: colour, key: colour}
    steps: [name, hand_on, aftermath]

phrases:
  choose: {en: "{seat} chooses a colour", pl: "{seat} wybiera kolor"}
  may choose: {en: choose a colour, pl: wybrać kolor}
  name of choose: {en: "when {seat} chooses a colour", pl: "gdy {seat} wybiera kolor"}
  colour_due: {en: a colour is still to be named, pl: trzeba jeszcze wybrać kolor}
  not colour_due: {en: no colour is still to be named, pl: nie czeka się na wybór koloru}

rules:
  - id: setup.wild
    title: {en: An opening Wild, pl: Joker na początku gry}
    source: ruling
    text:
      en: >-
        {if opening_wild is starter_chooses}On an opening Wild the starter names a colour, and then takes their
        turn.{else}Nobody names a colour for an opening Wild.{end if}
      pl: >-
        {if opening_wild is starter_chooses}Jeśli na początku gry odkryto Jokera, rozpoczynający wybiera kolor, a potem
        rozgrywa swoją turę.{else}Dla Jokera odkrytego na początku gry nie wybiera się koloru.{end if}
    clauses:
      - {extend: colour_due, with: opening_wild is starter_chooses and colour is none}
      - {action: choose, allow: opening_wild is starter_chooses and colour is none and seat is turn}
      - {action: [play, draw], when: colour is none, require: opening_wild is any_card}
      - {action: choose, step: name, then: [set colour to named_colour]}
    examples:
      - name: {en: blue is named and played, pl: gracz wybiera niebieski i go zagrywa}
        rulings: {opening_wild: starter_chooses}
        table: {top: wild, hands: [[blue-5, red-1, red-2], [green-0]]}
        actions:
          - {do: 0 plays blue-5, refused: setup.wild}
          - 0 chooses blue
          - {do: 0 plays red-1, refused: turn.match}
          - 0 plays blue-5

exceptions:
  - {theorems: setup.opening_card, after: deal, when: colour_due}
  - {theorems: [intercept.who_and_when], after: play, when: old colour_due}

theorems:
  - id: setup.colour_comes_first
    invariant: turn_order
    about: [setup.wild]
    needs: [setup.wild]
    text:
      en: >-
        Where the starter names the colour, no card is laid or drawn until there is one. Naming it moves no card, and
        keeps the turn.
      pl: >-
        Jeśli kolor wybiera rozpoczynający, do tego czasu nikt nie zagrywa ani nie dobiera. Sam wybór nie rusza żadnej
        karty i nie kończy tury.
    always: opening_wild is any_card or colour is not none or not has_drawn and attack is none and value of top is wild
    steps:
      - {after: [play, draw], given: opening_wild is starter_chooses, then: old colour is not none}
      - after: choose
        then: >-
          colour is named_colour and direction is old direction
          and (old attack is not none or for every seat s, size of hand of s is old size of hand of s)
      - {after: choose, then: turn is old turn}
