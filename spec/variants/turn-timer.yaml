title:
  en: "`timeout` reports that the mover's time is up. A ruling says what it costs. No clock is involved."
  pl: Graczowi może się skończyć czas na ruch. O tym, ile to kosztuje, mówi rozstrzygnięcie.
needs: [turn.order, turn.draw]

constants:
  timeout_penalty: 1

rulings:
  timeout_cost:
    text: {en: "What does a timeout cost, besides the turn?", pl: "Co oprócz tury traci gracz, któremu skończył się czas?"}
    values:
      draws: {en: "Cards, unless the player has drawn in this turn.", pl: "Dobiera karę, chyba że w tej turze już dobierał."}
      always_draws: {en: "Cards, even after a draw.", pl: "Dobiera karę, nawet jeśli już dobierał."}
      skips: {en: Nothing., pl: Nic.}
  timeout_attack:
    text: {en: "What becomes of an attack whose victim runs out of time?", pl: "Co się dzieje z atakiem, gdy zaatakowanemu skończy się czas?"}
    values:
      gives_in: {en: "The victim accepts it, and pays no more.", pl: "Zaatakowany go przyjmuje i nic więcej nie płaci."}
      passes_on: {en: "The timeout costs what it always does, and the attack goes to the next player.", pl: "Koniec czasu kosztuje tyle co zwykle, a atak przechodzi na następnego gracza."}

# Other variants and `uno` declare these in the same words, so that each can read what the others extend.
definitions:
  colour_due:
    is: no
    means: {en: The mover has to name a colour before anything else., pl: Gracz musi najpierw wybrać kolor.}
  open_to_challenge:
    is: no
    means: {en: The victim of a card with no colour may challenge it., pl: Zaatakowany kartą bez koloru może ją sprawdzić.}
  left_to_give_in:
    is: >-
      attack is not none and winner is nobody and unanswerable_attack is automatic and turn is defenceless
      and not colour_due and not (colour of top is none and open_to_challenge)
    means: {en: The attack has come to a player who gives in at once., pl: "Atak trafił na gracza, który ponosi karę od razu."}

actions:
  timeout:
    verb: {en: times out, pl: nie zdąża z ruchem}
    means: {en: Report that the mover's time is up., pl: "Zgłoszenie, że graczowi skończył się czas."}
    fixed:
      giving_in: attack is not none and not colour_due and timeout_attack is gives_in
    steps: [pay, hand_on, aftermath]

phrases:
  timeout: {en: "{seat} runs out of time", pl: "{seat} nie zdąża z ruchem"}
  may timeout: {en: be found out of time, pl: zostać uznany za spóźnionego}
  pay of timeout: {en: "when {seat} runs out of time", pl: "gdy {seat} nie zdąży z ruchem"}
  hand_on of timeout: {en: "once {seat} has paid for running out of time", pl: "gdy {seat} poniesie karę za spóźnienie"}
  aftermath of timeout: {en: "once {seat} has run out of time and the turn has moved on", pl: "gdy {seat} nie zdąży z ruchem i straci turę"}
  giving_in: {en: the timeout accepts an attack, pl: spóźnienie oznacza przyjęcie ataku}
  not giving_in: {en: the timeout accepts no attack, pl: spóźnienie nie oznacza przyjęcia ataku}
  accept: {en: "{seat} accepts the attack", pl: "{seat} przyjmuje atak"}
  colour_due: {en: a colour is still to be named, pl: trzeba jeszcze wybrać kolor}
  not colour_due: {en: no colour is still to be named, pl: nie czeka się na wybór koloru}
  open_to_challenge: {en: a challenge is possible, pl: sprawdzenie jest możliwe}
  not open_to_challenge: {en: no challenge is possible, pl: sprawdzenie nie jest możliwe}
  left_to_give_in: {en: the attack is one that is served at once, pl: karę za ten atak wymierza się od razu}

rules:
  - id: turn.timeout
    title: {en: Running out of time, pl: Przekroczenie czasu}
    source: {variant: turn-timer}
    text:
      en: >-
        A mover who runs out of time loses the turn{if not timeout_cost is skips}, and draws
        {timeout_penalty|card|cards}{end if}{if timeout_cost is draws} unless they have drawn{end if}.
        {if timeout_attack is gives_in}A victim gives in instead.{else}An attack on them goes to the next player.{end if}
      pl: >-
        Gracz, któremu skończy się czas, traci turę{if not timeout_cost is skips} i dobiera
        {timeout_penalty|kartę|karty|kart}{end if}{if timeout_cost is draws}, chyba że już dobierał{end if}.
        {if timeout_attack is gives_in}Zaatakowany zamiast tego przyjmuje atak.{else}Atak na niego przechodzi na
        następnego gracza.{end if}
    notes:
      - mark: variant
        en: >-
          A timeout counts as a move. {if card.choose_colour or opening_wild is starter_chooses}One that comes while a
          colour is to be chosen only ends the turn.{end if}
        pl: Koniec czasu liczy się jako ruch. {if card.choose_colour or opening_wild is starter_chooses}Jeśli gracz miał właśnie wybrać kolor, tylko kończy turę.{end if}
      - mark: variant
        needs: card.stompek
        en: No time runs while a slap is due.
        pl: Gdy trzeba uderzyć w stos, czas nie biegnie.
    clauses:
      - {action: timeout, allow: seat is turn and not slap_due}
      - {action: timeout, step: pay, when: giving_in, then: [seat accepts]}
      - {action: timeout, step: pay, when: not giving_in and not colour_due, then: [set forgetful to nobody, set just_played to no]}
      - action: timeout
        step: pay
        when: not giving_in and not colour_due and (timeout_cost is always_draws or timeout_cost is draws and not has_drawn)
        then: [seat takes timeout_penalty]
      - {action: timeout, step: hand_on, when: not giving_in, then: [seat ends_turn]}
      - {action: timeout, step: aftermath, when: left_to_give_in, then: [turn gives_in]}
    examples:
      - name: {en: a card and the turn, pl: karta i tura}
        table: {top: green-3, hands: [[green-5], [red-2]]}
        actions: [{do: 1 times out, refused: turn.timeout}, 0 times out]
        expect: {hand_sizes: [2, 1], turn: 1}
      - name: {en: a victim pays for the attack, pl: zaatakowany płaci za atak}
        table: {top: green-3, hands: [[green-chrapek, red-1, red-2], [red-4], [blue-0]]}
        actions: [0 plays green-chrapek, 1 times out]
        expect: {hand_sizes: [2, 1, 1], turn: 2}

exceptions:
  - {history: chain, after: timeout, when: attack is none, is: 0}
  - {history: last_move_laid, after: timeout, when: not old colour_due, is: no}
  # An attack that passes on can come back to its own player.
  - {theorems: card.loser_pays, when: timeout_attack is passes_on}
  - {theorems: card.loser_pays, after: challenge, when: timeout_attack is passes_on}

theorems:
  - id: turn.timeout_hands_on
    invariant: turn_order
    about: [turn.timeout]
    text:
      en: >-
        Only the mover runs out of time. The neighbour then has the turn and no other hand changes, unless an attack
        passes on and is served at once.
      pl: >-
        Czas kończy się tylko temu, czyja jest tura. Turę dostaje sąsiad, a karty pozostałych się nie zmieniają, chyba
        że atak przechodzi dalej i działa od razu.
    steps:
      - {after: timeout, then: seat is old turn and top is old top and direction is old direction and not has_drawn}
      - after: timeout
        given: attack is none or new attack is not none or timeout_attack is gives_in and not colour_due
        then: seat is followed and for every seat s, s is seat or size of hand of s is old size of hand of s
  - id: turn.timeout_costs
    invariant: conservation
    about: [turn.timeout]
    text:
      en: >-
        A timeout costs {timeout_penalty|card|cards}, or all that are left, where the ruling says that it does. A victim
        who gives in by it pays for the attack instead.
      pl: >-
        Koniec czasu kosztuje {timeout_penalty|kartę|karty|kart} albo wszystkie, które zostały, o ile tak mówi
        rozstrzygnięcie. Zaatakowany, który przez to przyjmuje atak, płaci tylko za ten atak.
    steps:
      - after: timeout
        given: attack is none or new attack is not none
        then: >-
          size of hand of seat - old size of hand of seat is old (
          if colour_due or timeout_cost is skips or timeout_cost is draws and has_drawn then 0 else payable of timeout_penalty)
      - after: timeout
        given: attack is one of chrapek, zarlok and timeout_attack is gives_in
        then: attack is none and size of hand of seat - old size of hand of seat is old payable of (zarlok_draw * chain)
