# Theorems that need helper invariants. `prosiaki prove --rules plain.yaml --helpers` shows those that it finds.
extends: prosiaki
theorems:
  - {id: house.slap, text: Only a Stompek is slapped., steps: [{after: slap, then: value of top is stompek}]}
  - {id: house.catch, text: Only who laid the top card is caught., steps: [{after: catch, then: target is laid_by}]}
  - id: house.drawn
    text: A matching drawn card can be played.
    always: >-
      has_drawn and winner is nobody and drawn is not none and drawn is matching and value of drawn is not barwnik
      implies turn may play drawn
  - id: house.colour
    text: With nothing waiting, a card of the top's colour can be played.
    always: >-
      for every card c in hand of turn, winner is nobody and attack is none and not has_drawn and not slap_due
      and colour of c is not none and colour of c is colour of top implies turn may play c
