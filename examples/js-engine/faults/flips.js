"use strict";
// Engines that use both values of a ruling. Either value alone would conform.

/** Sets `ruling` before each action, to `other` when `when(engine, action)` holds and else to `usual`. */
const flips = (ruling, usual, other, when) => (Base) => class extends Base {
  load(table) {
    super.load(table);
    this.games = (this.games ?? 0) + 1;
  }

  act(action) {
    const { rulings } = this;
    this.rulings = { ...rulings, [ruling]: when(this, action) ? other : usual };
    const accepted = super.act(action);
    this.rulings = rulings;
    return accepted;
  }
};

module.exports = [
  {
    name: "flips-intercept-next",
    description: "After an interception, play goes left in one game and in the direction of play in the next.",
    rules: ["intercept.next"],
    mixin: flips("intercept_next", "left", "direction", (engine) => engine.games % 2 === 0),
  },
  {
    name: "flips-unplayable-draw",
    description: "A drawn card that does not match ends the turn only when play runs counterclockwise.",
    rules: ["turn.drawn", "turn.draw"],
    mixin: flips("unplayable_draw", "waits", "ends_turn", (engine) => engine.step === -1),
  },
  {
    name: "flips-reshuffle",
    description: "A draw reshuffles as soon as the pile is empty, but a penalty only when a card is needed.",
    rules: ["pile.reshuffle"],
    mixin: flips("reshuffle", "when_needed", "when_emptied", (_, action) => action.type === "draw"),
  },
  {
    name: "flips-unanswerable-attack",
    description: "A victim with no answer gives in at once to a Chrapek, but not to a Żarłok.",
    rules: ["stack.answer", "stack.chrapek", "stack.zarlok"],
    mixin: flips("unanswerable_attack", "waits", "automatic", (_, action) => action.card?.endsWith("chrapek")),
  },
];
