# `needs` joined format 1 after its first release.
extends: prosiaki
theorems:
  - id: house.stompek_on_top
    about: [card.stompek]
    needs: [card.stompek]
    text: A Stompek that is played lies on top.
    steps:
      - {after: play, given: value of card is stompek, then: value of top is stompek}
