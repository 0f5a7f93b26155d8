"use strict";
// Faults of the deck and the deal.

const { BARWNIK, kindOf } = require("../cards");

module.exports = [
  {
    name: "deck-one-zero",
    description: "The dealt deck has one 0 of each colour, as in UNO.",
    rules: ["setup.deck", "table.conserved", "setup.deal"],
    mixin: (Base) => class extends Base {
      dealtTable(request) {
        const table = super.dealtTable(request);
        const cards = [...table.play_pile, ...table.hands.flat(), ...table.draw_pile];
        const kept = cards.filter((card, at) => kindOf(card) !== "0" || cards.indexOf(card) === at);
        const opened = kept.splice(0, table.play_pile.length);
        const hands = table.hands.map((hand) => kept.splice(0, hand.length));
        return { ...table, hands, play_pile: opened, draw_pile: kept };
      }
    },
  },
  {
    name: "deck-grows",
    description: "Each new deal adds the last game's top card to the deck.",
    rules: ["setup.deck", "table.conserved", "setup.deal"],
    mixin: (Base) => class extends Base {
      deal(request) {
        const left = this.playPile?.[0];
        super.deal(request);
        if (left) this.drawPile.push(left);
      }
    },
  },
  {
    name: "deal-seven",
    description: "Everyone is dealt one card too few.",
    rules: ["setup.deal"],
    mixin: (Base) => class extends Base {
      dealtTable(request) {
        const table = super.dealtTable(request);
        table.draw_pile.push(...table.hands.map((hand) => hand.pop()));
        return table;
      }
    },
  },
  {
    name: "deal-short-for-ten",
    description: "With ten players, the last seat is dealt one card too few.",
    rules: ["setup.deal"],
    mixin: (Base) => class extends Base {
      dealtTable(request) {
        const table = super.dealtTable(request);
        if (request.players === 10) table.draw_pile.push(table.hands[9].pop());
        return table;
      }
    },
  },
  {
    name: "opener-stays-in-pile",
    description: "The opener is looked at, not taken: it stays in the draw pile too.",
    rules: ["table.conserved", "setup.deal", "setup.deck"],
    mixin: (Base) => class extends Base {
      dealtTable(request) {
        const table = super.dealtTable(request);
        table.draw_pile.unshift(table.play_pile[0]);
        return table;
      }
    },
  },
  {
    name: "starter-always-zero",
    description: "Seat 0 starts, whoever is youngest.",
    rules: ["setup.starter"],
    mixin: (Base) => class extends Base {
      dealtTable(request) {
        return { ...super.dealtTable(request), turn: 0 };
      }
    },
  },
  {
    name: "last-seat-never-starts",
    description: "The starter is taken modulo one seat too few.",
    rules: ["setup.starter"],
    mixin: (Base) => class extends Base {
      dealtTable(request) {
        return { ...super.dealtTable(request), turn: request.starter % (request.players - 1) };
      }
    },
  },
  {
    name: "direction-survives-deal",
    description: "A deal keeps the direction of the game before.",
    rules: ["setup.starter", "card.baleryna"],
    mixin: (Base) => class extends Base {
      dealtTable(request) {
        return { ...super.dealtTable(request), direction: this.step === -1 ? "counterclockwise" : "clockwise" };
      }
    },
  },
  {
    name: "opening-barwnik-is-red",
    description: "A Barwnik that opens a dealt game counts as red.",
    rules: ["setup.opener", "card.barwnik"],
    mixin: (Base) => class extends Base {
      dealtTable(request) {
        const table = super.dealtTable(request);
        return { ...table, colour: table.colour ?? "red" };
      }
    },
  },
  {
    name: "no-colour-matches-nothing",
    description: "Only a Barwnik may be laid on an opening Barwnik.",
    rules: ["setup.opener", "turn.match", "card.barwnik"],
    mixin: (Base) => class extends Base {
      matches(card) {
        return this.colour === null ? card === BARWNIK : super.matches(card);
      }
    },
  },
  {
    name: "opening-stompek-needs-slap",
    description: "A Stompek that opens a dealt game waits for a slap.",
    rules: ["setup.opener", "card.stompek"],
    mixin: (Base) => class extends Base {
      deal(request) {
        super.deal(request);
        if (kindOf(this.top) === "stompek") this.slapDue = true;
      }
    },
  },
];
