"use strict";
// State that survives into the next game, loaded or dealt.

const survives = (name, field, description, rules) => ({
  name: `${name}-survives`,
  description,
  rules,
  mixin: (Base) => class extends Base {
    load(table) {
      const left = this[field];
      super.load(table);
      if (left !== undefined) this[field] = left;
    }
  },
});

module.exports = [
  survives("attack", "attack", "A waiting attack survives into the next game.", [
    "stack.answer",
    "stack.zarlok",
    "stack.chrapek",
  ]),
  survives("draw", "hasDrawn", "A new game's first mover inherits the last one's draw.", ["turn.draw", "turn.drawn"]),
  survives("catch", "open", "A player stays open to a catch in the next game.", [
    "call.window",
    "call.catch",
    "call.needed",
  ]),
  survives("intercept", "justPlayed", "The chance to intercept survives into the next game.", [
    "intercept.window",
    "intercept.copy",
  ]),
  survives("silence", "silencer", "A silence survives into the next game.", ["card.milczek"]),
  survives("slap", "slapDue", "A waiting slap survives into the next game.", ["card.stompek"]),
  survives("invented-rule", "invented", "An invented rule survives into the next game.", ["card.bystrzak"]),
  survives("winner", "winner", "A new game starts with the last one's winner.", ["win.first", "win.final"]),
];
