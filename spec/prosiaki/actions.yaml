# Every action has a `seat`: who acts, or whom a report is about. Rules fill the steps with effects.
actions:
  play:
    verb: {en: plays, pl: zagrywa}
    means: {en: Lay a card., pl: Zagranie karty.}
    move: true
    fields:
      card: {type: card}
      named_colour:
        type: colour or none
        key: colour
        word: {en: naming, pl: i wybiera}
        offered: colour of card is none
        listed: true
      call:
        type: flag
        word: {en: calling, pl: "z okrzykiem „Prosiaki!”"}
        offered: size of hand of seat is 2
    fixed:
      intercepting: seat is not turn
    steps: [begin, lay, effect, hand_on, aftermath]
  draw:
    verb: {en: draws, pl: dobiera}
    means: {en: Take a card in place of playing., pl: Dobranie karty zamiast zagrania.}
    move: true
    steps: [begin, take, look]
  pass:
    verb: {en: passes, pl: pasuje}
    means: {en: Keep the card just drawn., pl: Zatrzymanie dobranej karty.}
    move: true
    steps: [begin, hand_on]
  accept:
    verb: {en: accepts, pl: przyjmuje atak}
    means: {en: Give in to an attack., pl: Przyjęcie ataku.}
    move: true
    steps: [begin, serve]
    does:
      serve: [seat gives_in]
  catch:
    verb: {en: catches, pl: łapie}
    means: {en: Catch a player who did not call., pl: "Złapanie gracza, który nie zawołał."}
    fields:
      target: {type: seat}
    steps: [penalty]
  slap:
    verb: {en: slaps last, pl: uderza w stos ostatni}
    means: {en: Report the slowest after a Stompek., pl: Wskazanie najwolniejszego po Stompku.}
    steps: [penalty]
  speak:
    verb: {en: speaks, pl: odzywa się}
    means: {en: Report who broke the silence., pl: "Wskazanie gracza, który przerwał ciszę."}
    steps: [penalty]
  break_rule:
    verb: {en: breaks the rule, pl: łamie zasadę}
    means: {en: Report who broke the invented rule., pl: "Wskazanie gracza, który złamał wymyśloną zasadę."}
    steps: [penalty]

# The start of a game. Its `seat` is the starter.
deal:
  means: {en: Start a game., pl: Początek gry.}
  steps: [hands, turn_up, begin, opening, aftermath]

events:
  takes:
    means: {en: A player takes cards from the draw pile., pl: Gracz bierze karty ze stosu doboru.}
    fields:
      who: {type: seat}
      count: {type: number}
    fixed:
      owed: if count > size of draw_pile then count - size of draw_pile else 0
      emptying: count >= size of draw_pile and size of draw_pile > 0
    steps: [first, refill, rest]
    does:
      first: [deal count to who]
      rest: [deal owed to who]
  gives_in:
    means: {en: A victim pays for the attack., pl: Zaatakowany gracz ponosi karę.}
    fields:
      who: {type: seat}
    steps: [pay]
  ends_turn:
    means: {en: A player's turn is over., pl: Tura gracza się kończy.}
    fields:
      who: {type: seat}
    steps: [hand_on]
  begins_turn:
    means: {en: A player becomes the mover., pl: Zaczyna się tura gracza.}
    fields:
      who: {type: seat}
    steps: [begin]
    does:
      begin: [set turn to who]
