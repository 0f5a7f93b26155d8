"use strict";
// Faults of a draw pile that runs out.

const { BARWNIK, colourOf } = require("../cards");

module.exports = [
  {
    name: "fresh-deck",
    description: "A fresh deck is made when the draw pile runs out.",
    rules: ["pile.reshuffle", "table.conserved"],
    mixin: (Base) => class extends Base {
      reshuffle() {
        this.drawPile = this.shuffle(this.deck);
      }
    },
  },
  {
    name: "reshuffle-copies-top",
    description: "The top card is shuffled in, and also stays on top.",
    rules: ["pile.reshuffle", "table.conserved"],
    mixin: (Base) => class extends Base {
      reshuffle() {
        this.drawPile = this.shuffle(this.playPile);
        this.playPile = [this.top];
      }
    },
  },
  {
    name: "reshuffle-keeps-bottom",
    description: "The reshuffle leaves the bottom card instead of the top one.",
    rules: ["pile.reshuffle"],
    mixin: (Base) => class extends Base {
      reshuffle() {
        this.playPile.reverse();
        super.reshuffle();
      }
    },
  },
  {
    name: "reshuffle-loses-barwniki",
    description: "Played Barwniki are dropped at the reshuffle.",
    rules: ["pile.reshuffle", "table.conserved"],
    mixin: (Base) => class extends Base {
      reshuffle() {
        super.reshuffle();
        this.drawPile = this.drawPile.filter((card) => card !== BARWNIK);
      }
    },
  },
  {
    name: "reshuffle-forgets-colour",
    description: "The reshuffle clears the colour named for the Barwnik on top.",
    rules: ["pile.reshuffle", "card.barwnik"],
    mixin: (Base) => class extends Base {
      reshuffle() {
        super.reshuffle();
        this.colour = colourOf(this.top);
      }
    },
  },
  {
    name: "reshuffle-only-once",
    description: "A game has only one reshuffle.",
    rules: ["pile.reshuffle"],
    mixin: (Base) => class extends Base {
      load(table) {
        super.load(table);
        this.reshuffled = false;
      }

      reshuffle() {
        if (this.reshuffled) return;
        super.reshuffle();
        this.reshuffled = this.drawPile.length > 0;
      }
    },
  },
  {
    name: "penalty-stops-at-reshuffle",
    description: "A penalty that empties the draw pile ends there.",
    rules: ["pile.reshuffle", "pile.exhausted"],
    mixin: (Base) => class extends Base {
      take(seat, count) {
        super.take(seat, Math.min(count, this.drawPile.length || count));
      }
    },
  },
  {
    name: "early-reshuffle-drops-cards",
    description: "A penalty larger than the draw pile reshuffles first, over the cards still in it.",
    rules: ["pile.reshuffle", "table.conserved"],
    mixin: (Base) => class extends Base {
      take(seat, count) {
        if (count > this.drawPile.length) this.reshuffle();
        super.take(seat, count);
      }
    },
  },
  {
    name: "empty-draw-refused",
    description: "A draw that would find no card is refused.",
    rules: ["pile.exhausted", "turn.draw"],
    mixin: (Base) => class extends Base {
      mayDraw(action) {
        return super.mayDraw(action) && this.drawPile.length + this.playPile.length > 1;
      }
    },
  },
  {
    name: "empty-penalty-throws",
    description: "A penalty that cannot be paid in full throws.",
    rules: ["pile.exhausted"],
    mixin: (Base) => class extends Base {
      take(seat, count) {
        if (count >= this.drawPile.length + this.playPile.length) throw new RangeError("draw from an empty pile");
        super.take(seat, count);
      }
    },
  },
  {
    name: "short-penalty-waived",
    description: "A penalty that cannot be paid in full is not paid at all.",
    rules: ["pile.exhausted", "pile.reshuffle"],
    mixin: (Base) => class extends Base {
      take(seat, count) {
        if (count < this.drawPile.length + this.playPile.length) super.take(seat, count);
      }
    },
  },
  {
    name: "empty-draw-frees-hand",
    description: "After a draw that found no card, any matching card may be played.",
    rules: ["pile.exhausted", "turn.drawn"],
    needs: { exhausted_draw: "waits" },
    mixin: (Base) => class extends Base {
      mayPlayAfterDraw(card) {
        return this.drawn === null ? this.matches(card) : super.mayPlayAfterDraw(card);
      }
    },
  },
];
