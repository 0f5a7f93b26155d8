# Uses every key of format 1. Later releases must keep opening it, so never edit it: add another file.
format: 1
name: every-key
title: {en: Every key, pl: Każdy klucz}
extends: prosiaki
include: [part.yaml]
remove: [card.bystrzak]
players: [2, 6]
colours: [red, orange, green, blue, pink]
cards:
  bell: {name: {en: Bell, pl: Dzwonek}, coloured: false}
deck: {bell: 3, bystrzak: 0, pink-7: 1}
constants: {zarlok_draw: 2, bell_draw: 1}
choices:
  pitch: [low, high]
variables:
  rings:
    type: number
    each: seat
    start: 1
    key: rings
    extension: bells
    loaded: true
    carried: true
    final: true
    means: How often a player has rung.
  last_pitch: {type: pitch or none, means: How the bell sounded.}
loadable: colour of top is none or colour is colour of top
over: winner is not nobody
definitions:
  loud:
    of: {who: seat}
    is: rings of who > 2
    rule: card.bell
    means: The player has rung enough.
actions:
  ring:
    verb: {en: rings at, pl: dzwoni na}
    means: Ring the bell at a player.
    fields:
      target: {type: seat}
      sound: {type: pitch or none, key: pitch, word: sounding, offered: target is turn}
    fixed: {own: target is seat}
    steps: [sound, wake]
    does:
      sound: [add 1 to rings of seat, set last_pitch to sound]
deal:
  steps: [hands, turn_up, begin, opening, aftermath, tune]
  does: {tune: set last_pitch to low}
events:
  wakes:
    means: A player is woken.
    fields: {who: {type: seat}, count: {type: number}}
    steps: [pay]
rulings:
  intercept_next: direction
  reshuffle: {settled: when_needed}
  own_bell:
    text: May players ring at themselves?
    values: {refused: "No.", allowed: "Yes."}
    quiet: true
history:
  rang:
    type: flag
    each: seat
    means: The player has rung in this game.
    after: {ring: who is seat or old rang of who}
examples:
  stack.zarlok:
    - table: {top: green-3, hands: [[green-zarlok, red-1, red-2], [blue-0]]}
      actions: [0 plays green-zarlok, 1 accepts]
      expect: {hand_sizes: [2, 3]}
