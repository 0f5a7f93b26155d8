"use strict";
// Refusals that leave a mark, and lists that are shared by mistake.

const { BARWNIK, kindOf } = require("../cards");
const { isMove } = require("../engine");

module.exports = [
  {
    name: "refusal-eats-card",
    description: "The mover's card leaves the hand before the match is checked.",
    rules: ["table.refusal", "table.conserved"],
    mixin: (Base) => class extends Base {
      refuse(action) {
        const { type, seat, card } = action;
        const tried = type === "play" && seat === this.turn && this.holds(seat, card) && this.hands[seat].length > 1;
        if (tried && !this.matches(card)) this.removeFromHand(seat, card);
        super.refuse(action);
      }
    },
  },
  {
    name: "refusal-sets-colour",
    description: "A refused Barwnik still names the colour.",
    rules: ["table.refusal", "card.barwnik"],
    mixin: (Base) => class extends Base {
      refuse(action) {
        if (action.card === BARWNIK && action.colour) this.colour = action.colour;
        super.refuse(action);
      }
    },
  },
  {
    name: "refusal-reverses",
    description: "A Baleryna that the mover holds turns the direction even when refused.",
    rules: ["table.refusal", "card.baleryna"],
    mixin: (Base) => class extends Base {
      refuse(action) {
        const { type, seat, card } = action;
        const tried = type === "play" && seat === this.turn && this.holds(seat, card);
        if (tried && kindOf(card) === "baleryna") this.reverse();
        super.refuse(action);
      }
    },
  },
  {
    name: "false-catch-punished",
    description: "A false catch is refused, and costs the catcher a card.",
    rules: ["table.refusal", "call.catch"],
    mixin: (Base) => class extends Base {
      refuse(action) {
        if (action.type === "catch" && this.winner === null) this.take(action.seat, 1);
        super.refuse(action);
      }
    },
  },
  {
    name: "refusal-closes-catch",
    description: "A refused move ends the chance to catch.",
    rules: ["table.refusal", "call.window"],
    mixin: (Base) => class extends Base {
      refuse(action) {
        if (isMove(action)) this.open = null;
        super.refuse(action);
      }
    },
  },
  {
    name: "refusal-closes-intercept",
    description: "A refused play ends the chance to intercept.",
    rules: ["table.refusal", "intercept.window"],
    mixin: (Base) => class extends Base {
      refuse(action) {
        if (action.type === "play") this.justPlayed = false;
        super.refuse(action);
      }
    },
  },
  {
    name: "refusal-forgets-draw",
    description: "The mover's refused play makes the engine forget the draw.",
    rules: ["table.refusal", "turn.drawn", "turn.draw"],
    mixin: (Base) => class extends Base {
      refuse(action) {
        if (action.type === "play" && action.seat === this.turn) this.giveTurn(this.turn);
        super.refuse(action);
      }
    },
  },
  {
    name: "refusal-grows-stack",
    description: "A refused Żarłok still adds to the waiting attack.",
    rules: ["table.refusal", "stack.zarlok"],
    mixin: (Base) => class extends Base {
      refuse(action) {
        const stacks = action.type === "play" && this.attack && this.answers(action.card);
        if (stacks) this.raiseAttack(this.attack.kind, false);
        super.refuse(action);
      }
    },
  },
  {
    name: "piles-aliased",
    description: "After a reshuffle, the two piles are one list.",
    rules: ["table.conserved", "pile.reshuffle"],
    mixin: (Base) => class extends Base {
      reshuffle() {
        const { top } = this;
        super.reshuffle();
        if (this.drawPile.length === 0) return;
        this.drawPile.unshift(top);
        this.playPile = this.drawPile;
      }
    },
  },
  {
    name: "penalty-list-shared",
    description: "One list collects every catch's cards, so a later catch deals the earlier ones again.",
    rules: ["table.conserved", "call.catch"],
    mixin: (Base) => class extends Base {
      load(table) {
        super.load(table);
        this.caughtCards = [];
      }

      catchOut(action) {
        const hand = this.hands[action.target];
        const before = hand.length;
        super.catchOut(action);
        this.caughtCards.push(...hand.splice(before));
        hand.push(...this.caughtCards);
      }
    },
  },
  {
    name: "play-pile-capped",
    description: "The play pile keeps only its top 32 cards.",
    rules: ["table.conserved", "turn.lay"],
    mixin: (Base) => class extends Base {
      lay(action) {
        super.lay(action);
        this.playPile.splice(32);
      }
    },
  },
];
