"use strict";
// Faults of Chrapek and Żarłok.

const { BARWNIK, kindOf } = require("../cards");

module.exports = [
  {
    name: "attacks-mix",
    description: "A Chrapek answers a Żarłok, and the other way round.",
    rules: ["stack.answer"],
    mixin: (Base) => class extends Base {
      answers(card) {
        return ["zarlok", "chrapek"].includes(kindOf(card));
      }
    },
  },
  {
    name: "barwnik-answers",
    description: "A Barwnik may be laid on a waiting attack, and passes it on.",
    rules: ["stack.answer", "card.barwnik"],
    mixin: (Base) => class extends Base {
      answers(card) {
        return card === BARWNIK || super.answers(card);
      }
    },
  },
  {
    name: "victim-may-draw",
    description: "The victim of an attack may draw.",
    rules: ["stack.answer", "turn.draw"],
    mixin: (Base) => class extends Base {
      mayDraw(action) {
        return super.mayDraw(action) || (action.seat === this.turn && this.attack !== null && !this.hasDrawn);
      }
    },
  },
  {
    name: "no-fourth-answer",
    description: "A stack of three cannot be answered.",
    rules: ["stack.answer"],
    mixin: (Base) => class extends Base {
      answers(card) {
        return super.answers(card) && this.attack.size < 3;
      }
    },
  },
  {
    name: "chrapki-add-up",
    description: "Stacked Chrapki skip one seat each.",
    rules: ["stack.chrapek"],
    mixin: (Base) => class extends Base {
      giveIn() {
        const { kind, size } = this.attack;
        super.giveIn();
        for (let skipped = 1; kind === "chrapek" && skipped < size; skipped++) this.endTurn();
      }
    },
  },
  {
    name: "chrapek-for-two",
    description: "With two players, the victim of a Chrapek keeps the turn.",
    rules: ["stack.chrapek"],
    mixin: (Base) => class extends Base {
      giveIn() {
        const { attack, turn } = this;
        super.giveIn();
        if (attack.kind === "chrapek" && this.seats === 2) this.giveTurn(turn);
      }
    },
  },
  {
    name: "chrapek-count-stale",
    description: "The count of a Chrapek attack carries into the next Żarłok.",
    rules: ["stack.zarlok", "stack.chrapek"],
    mixin: (Base) => class extends Base {
      load(table) {
        super.load(table);
        this.chrapkiCounted = 0;
      }

      giveIn() {
        const { kind, size } = this.attack;
        if (kind === "zarlok") this.attack = { kind, size: size + this.chrapkiCounted };
        this.chrapkiCounted = kind === "chrapek" ? size : 0;
        super.giveIn();
      }
    },
  },
  {
    name: "zarlok-flat",
    description: "A stack of Żarłoki costs only what one does.",
    rules: ["stack.zarlok"],
    mixin: (Base) => class extends Base {
      attackCost() {
        return Math.min(super.attackCost(), this.constants.zarlok_draw);
      }
    },
  },
  {
    name: "zarlok-first-uncounted",
    description: "The first card of a stack is not counted.",
    rules: ["stack.zarlok"],
    mixin: (Base) => class extends Base {
      attackCost() {
        const cost = super.attackCost();
        return cost > this.constants.zarlok_draw ? cost - this.constants.zarlok_draw : cost;
      }
    },
  },
  {
    name: "zarlok-doubles",
    description: "Each Żarłok doubles the cost, which is right for one or two.",
    rules: ["stack.zarlok"],
    mixin: (Base) => class extends Base {
      attackCost() {
        return (super.attackCost() / this.attack.size) * 2 ** (this.attack.size - 1);
      }
    },
  },
  {
    name: "zarlok-counts-pile",
    description: "The cost counts the Żarłoki on top of the pile, those already paid for too.",
    rules: ["stack.zarlok"],
    mixin: (Base) => class extends Base {
      attackCost() {
        if (this.attack.kind !== "zarlok") return super.attackCost();
        const run = [...this.playPile, BARWNIK].findIndex((card) => kindOf(card) !== "zarlok");
        return Math.max(run * this.constants.zarlok_draw, super.attackCost());
      }
    },
  },
  {
    name: "zarlok-keeps-turn",
    description: "The victim of a Żarłok draws and then moves.",
    rules: ["stack.zarlok"],
    mixin: (Base) => class extends Base {
      giveIn() {
        const { attack, turn } = this;
        super.giveIn();
        if (attack.kind === "zarlok") this.giveTurn(turn);
      }
    },
  },
];
