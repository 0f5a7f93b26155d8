title:
  en: A Chrapek and a Żarłok answer each other.
  pl: Chrapek i Żarłok podbijają się nawzajem.
needs: [stack.chrapek, stack.zarlok]
contradicts:
  no-stacking: where an attack cannot be answered, there is nothing to mix.
remove: [stack.kinds_never_mix]

definitions:
  an_attack:
    of: {card: card}
    is: value of card is one of chrapek, zarlok
    rule: stack.mixed
    means: {en: The card is a Chrapek or a Żarłok., pl: Karta jest Chrapkiem albo Żarłokiem.}

phrases:
  an_attack: {en: "{card} is an attacking card", pl: "{card} jest kartą ataku"}

rules:
  - id: stack.mixed
    title: {en: Mixing attacks, pl: Łączenie ataków}
    source: {variant: mixed-stacking}
    text:
      en: "{if chrapek and zarlok}A Chrapek and a Żarłok also answer each other, in any colour.{else}This deck has no two kinds of attack to mix.{end if}"
      pl: >-
        {if chrapek and zarlok}Chrapek i Żarłok podbijają się także nawzajem, w dowolnym kolorze.{else}W tej talii nie
        ma dwóch rodzajów ataku, które można by łączyć.{end if}
    notes:
      - mark: variant
        en: "{if chrapek and zarlok}The cards owed for the Żarłoki pass on. Giving in costs those cards and one turn.{end if}"
        pl: "{if chrapek and zarlok}Karty należne za Żarłoki przechodzą dalej. Przyjęcie ataku kosztuje te karty i jedną turę.{end if}"
    clauses:
      - {extend: matching, with: "attack is one of chrapek, zarlok and card is an_attack"}
      - {extend: answering, with: "attack is one of chrapek, zarlok and card is an_attack"}
      # Left alone, the Chrapek's own rule would make this an attack that costs no cards.
      - action: play
        step: effect
        when: value of card is chrapek and attack is zarlok
        instead_of: stack.chrapek
        then: [set attack to zarlok]
      - {action: [play, deal], step: aftermath, concerns: attack is not none and turn is not defenceless}
    examples:
      - name: {en: a Chrapek passes the cards on, pl: Chrapek przekazuje karty dalej}
        table: {top: green-3, hands: [[green-zarlok, red-1, red-2], [blue-chrapek, red-4, red-5], [blue-0]]}
        actions: [0 plays green-zarlok, 1 plays blue-chrapek, 2 accepts]
        expect: {hand_sizes: [2, 2, 4], turn: 0}

exceptions:
  - {history: chain, after: play, when: value of card is chrapek and attack is zarlok, is: old chain}
  - {theorems: stack.chrapek_costs, after: accept, when: old chain > 0}

theorems:
  - id: stack.only_attacks_answer
    invariant: stacking
    about: [stack.mixed]
    text:
      en: A victim of a Chrapek or a Żarłok who has two cards or more can lay either kind, and no other card.
      pl: Zaatakowany Chrapkiem albo Żarłokiem, który ma co najmniej dwie karty, może położyć kartę każdego z tych rodzajów i żadnej innej.
    always: >-
      attack is none or attack is zarlok and value of top is chrapek
      or attack is value of top and (attack is one of chrapek, zarlok or colour of top is none and attack is not barwnik)
    steps:
      - after: play
        outcome: any
        given: seat may accept and top is an_attack and seat holds card and size of hand of seat > 1
        then: accepted is (value of card is one of chrapek, zarlok)

  - id: stack.mixed_chain_costs
    invariant: stacking
    about: [stack.mixed]
    needs: [stack.zarlok]
    text:
      en: >-
        If a chain ends with a Chrapek and is served at once, its victim loses the turn and draws for each Żarłok in it.
        While it waits, nobody draws. If that Chrapek wins, the chain costs what a winning Żarłok's would.
      pl: >-
        Gdy seria kończy się Chrapkiem i działa od razu, zaatakowany traci turę i dobiera za każdego Żarłoka z tej
        serii. Dopóki seria czeka, nikt nie dobiera. Jeśli ten Chrapek kończy grę, seria kosztuje tyle, co po kończącym
        grę Żarłoku.
    history:
      victim:
        type: seat or nobody
        means: {en: The player who comes after the one who made the latest play., pl: "Gracz następny po tym, który zagrał ostatni."}
        after:
          play: >-
            if direction is clockwise or seat is not old turn and intercept_next is left
            then left of seat else right of seat
    steps:
      - after: play
        given: value of card is chrapek and attack is zarlok and new attack is none
        then: >-
          (winner is not nobody or victim is followed)
          and for every seat s, size of hand of s - old size of hand of s is (
          if s is seat then 0 - 1
          else if s is not victim then 0
          else old (if zarlok_draw * chain < size of draw_pile + size of play_pile then zarlok_draw * chain
          else size of draw_pile + size of play_pile))
      - after: play
        given: value of card is chrapek and attack is zarlok and new attack is not none
        then: for every seat s, size of hand of s is old size of hand of s - (if s is seat then 1 else 0)
      - after: play
        given: value of card is chrapek and attack is zarlok and new winner is seat
        then: (size of hands >= old size of hands) is (last_zarlok is served and zarlok_draw > 0)
