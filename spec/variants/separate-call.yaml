title:
  en: The call is the action `call`. A ruling says whether it comes before the play, after it, or either.
  pl: Okrzyk jest osobnym działaniem. Rozstrzygnięcie mówi, czy pada przed zagraniem, po nim, czy dowolnie.
needs: [call.needed, call.catch]
contradicts:
  early-call-penalty: it punishes a call that is part of a play, and here no call is.
remove: [call.protects, call.silence_is_caught]

rulings:
  call_time:
    text: {en: "When does a player call?", pl: "Kiedy się woła?"}
    values:
      either: {en: "Before the play, or after it and before a catch.", pl: "Przed zagraniem albo po nim, zanim ktoś złapie."}
      before: {en: "Before the play, while holding two cards.", pl: "Przed zagraniem, mając dwie karty."}
      after: {en: "After the play, while holding one card.", pl: "Po zagraniu, mając jedną kartę."}
  call_ahead:
    text: {en: "Can the call before a play be made in another's turn?", pl: "Czy przed zagraniem można zawołać w cudzej turze?"}
    values:
      any_turn: {en: Yes., pl: Tak.}
      own_turn: {en: No., pl: Nie.}
  untimely_call:
    text: {en: "What happens to a call at any other time?", pl: "Co się dzieje z okrzykiem w innej chwili?"}
    values:
      refused: {en: It is refused., pl: Jest odrzucany.}
      ignored: {en: "It is accepted, and means nothing.", pl: "Jest dozwolony, ale nic nie znaczy."}
      stands: {en: "It is accepted, and counts for the player's next play.", pl: "Jest dozwolony i liczy się przy następnym zagraniu gracza."}

variables:
  called_ahead:
    type: flag
    each: seat
    means: {en: The player has called for their next play., pl: Gracz zawołał przed swoim następnym zagraniem.}
  covered:
    type: flag
    each: seat
    means: {en: The player has called for their latest play., pl: Gracz zawołał przy swoim ostatnim zagraniu.}

actions:
  call:
    verb: {en: calls, pl: woła „Prosiaki!”}
    means: {en: Announce a last card., pl: Zapowiedź ostatniej karty.}
    fixed:
      just_after: size of hand of seat is 1 and call_time is not before
      just_before: size of hand of seat is 2 and call_time is not after and (seat is turn or call_ahead is any_turn)

reword:
  call.needed:
    source: {variant: separate-call}
    text:
      en: Whoever makes a play that leaves them one card has to call "Prosiaki!", or else can be caught.
      pl: Przy zagraniu, po którym zostaje jedna karta, trzeba zawołać „Prosiaki!”. Kto tego nie zrobi, może zostać złapany.
    notes: []

phrases:
  may call: {en: "call “Prosiaki!”", pl: "zawołać „Prosiaki!”"}
  just_after: {en: "it is the time for {seat} to call after a play", pl: "{seat} woła we właściwej chwili po zagraniu"}
  not just_after: {en: "it is not the time for {seat} to call after a play", pl: "{seat} nie woła we właściwej chwili po zagraniu"}
  just_before: {en: "it is the time for {seat} to call before a play", pl: "{seat} woła we właściwej chwili przed zagraniem"}
  called_ahead: {en: "{seat} has called for their next play", pl: "{seat} zawołał przed następnym zagraniem"}
  not called_ahead: {en: "{seat} has not called for their next play", pl: "{seat} nie zawołał przed następnym zagraniem"}
  covered: {en: "{seat} has called for their latest play", pl: "{seat} zawołał przy ostatnim zagraniu"}
  not covered: {en: "{seat} has not called for their latest play", pl: "{seat} nie zawołał przy ostatnim zagraniu"}

rules:
  - id: call.separate
    title: {en: The call as its own action, pl: Okrzyk jako osobne działanie}
    source: {variant: separate-call}
    text:
      en: >-
        The call is an action of its own, made {if not call_time is after}with two cards before the play{end if}
        {if call_time is either}or{end if} {if not call_time is before}with one card after the play{end if}. Whoever
        has called cannot be caught.
      pl: >-
        Okrzyk jest osobnym działaniem. Woła się {if not call_time is after}z dwiema kartami przed zagraniem{end if}
        {if call_time is either}albo{end if} {if not call_time is before}z jedną kartą po zagraniu{end if}. Gracza, który
        zawołał, nie można złapać.
    notes:
      - mark: variant
        en: Of a call and a catch, the first one counts. A call is no move, and is good for one play. One sent with a play means nothing.
        pl: Z okrzyku i łapania liczy się to, co było pierwsze. Okrzyk nie jest ruchem i dotyczy jednego zagrania. Dołączony do zagrania nic nie znaczy.
    clauses:
      - {action: call, allow: size of hand of seat > 0 and (just_after or just_before or untimely_call is not refused)}
      - {action: call, when: just_after, then: [set covered of seat to yes]}
      - {action: call, when: just_before or not just_after and untimely_call is stands, then: [set called_ahead of seat to yes]}
      - {action: play, step: effect, then: [set covered of seat to called_ahead of seat, set called_ahead of seat to no]}
      - {action: play, step: effect, when: size of hand of seat is 1 and call, then: [set forgetful to seat]}
      - {action: catch, require: not covered of target}
    examples:
      - name: {en: a call before the play, pl: okrzyk przed zagraniem}
        table: {top: green-3, hands: [[green-5, red-1], [red-2]]}
        actions: [0 calls, 0 plays green-5, {do: 1 catches 0, refused: call.separate}]
      - name: {en: the call is quicker than the catch, pl: okrzyk wyprzedza łapanie}
        table: {top: green-3, hands: [[green-5, red-1], [red-2]]}
        actions: [0 plays green-5, 0 calls, {do: 1 catches 0, refused: call.separate}]
      - name: {en: the catch is quicker than the call, pl: łapanie wyprzedza okrzyk}
        table: {top: green-3, hands: [[green-5, red-1], [red-2]]}
        actions: [0 plays green-5, 1 catches 0, {do: 0 calls, refused: call.separate}]

exceptions:
  - {history: called, after: play, when: who is seat, is: no}

theorems:
  - id: call.first_one_counts
    invariant: conservation
    about: [call.separate]
    text:
      en: A call moves no card and no turn. Where one may follow the play, a player with one card who calls cannot be caught.
      pl: Okrzyk nie rusza kart ani tury. Jeśli wolno wołać po zagraniu, gracza z jedną kartą, który zawołał, nie można złapać.
    steps:
      - after: call
        then: >-
          turn is old turn and top is old top and (for every seat s, size of hand of s is old size of hand of s)
          and direction is old direction and attack is old attack and attack_size is old attack_size and has_drawn is old has_drawn
      - after: call
        given: size of hand of seat is 1 and call_time is not before
        then: for every seat s, not s may catch seat
  - id: call.lapse_is_caught
    invariant: conservation
    about: [call.separate]
    text:
      en: Right after a number that leaves one card, its player can be caught just when no call was made for it.
      pl: Zaraz po zagraniu liczby, po którym zostaje jedna karta, gracza można złapać dokładnie wtedy, gdy wcześniej nie zawołał.
    steps:
      - after: play
        given: card is numbered and new size of hand of seat is 1 and new turn is not seat
        then: (turn may catch seat) is not old called_ahead of seat
