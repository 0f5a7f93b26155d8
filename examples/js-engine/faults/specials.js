"use strict";
// Faults of the other five specials.

const { BARWNIK, colourOf, kindOf } = require("../cards");

module.exports = [
  {
    name: "baleryna-late",
    description: "The next seat is found before the direction turns.",
    rules: ["card.baleryna", "turn.order"],
    mixin: (Base) => class extends Base {
      seatAfterPlay(seat, card) {
        if (kindOf(card) !== "baleryna" || this.seats === 2) return super.seatAfterPlay(seat, card);
        return (seat - this.step + this.seats) % this.seats;
      }
    },
  },
  {
    name: "baleryna-one-way",
    description: "A Baleryna sets the direction to counterclockwise, and never back.",
    rules: ["card.baleryna"],
    mixin: (Base) => class extends Base {
      reverse() {
        this.step = -1;
      }
    },
  },
  {
    name: "barwnik-needs-new-colour",
    description: "A Barwnik may not name the present colour.",
    rules: ["card.barwnik"],
    mixin: (Base) => class extends Base {
      lacksColour(action) {
        return super.lacksColour(action) || (action.card === BARWNIK && action.colour === this.colour);
      }
    },
  },
  {
    name: "last-barwnik-needs-no-colour",
    description: "A Barwnik that is the last card needs no colour.",
    rules: ["card.barwnik", "win.first"],
    mixin: (Base) => class extends Base {
      lacksColour(action) {
        return super.lacksColour(action) && this.hands[action.seat].length > 1;
      }
    },
  },
  {
    name: "any-card-names-colour",
    description: "A colour named with any card takes effect.",
    rules: ["card.barwnik", "turn.lay"],
    mixin: (Base) => class extends Base {
      lay(action) {
        super.lay(action);
        this.colour = action.colour ?? this.colour;
      }
    },
  },
  {
    name: "pass-forgets-colour",
    description: "A pass resets the colour from the top card, and so loses a Barwnik's.",
    rules: ["card.barwnik", "turn.match", "turn.drawn"],
    mixin: (Base) => class extends Base {
      pass(action) {
        super.pass(action);
        this.colour = colourOf(this.top);
      }
    },
  },
  {
    name: "silence-ends-with-any-card",
    description: "Anyone's card ends the silence.",
    rules: ["card.milczek"],
    mixin: (Base) => class extends Base {
      endOwnSilence() {
        this.silencer = null;
      }
    },
  },
  {
    name: "silence-outlasts-card",
    description: "The silence goes on after its player lays another card.",
    rules: ["card.milczek"],
    mixin: (Base) => class extends Base {
      endOwnSilence() {}
    },
  },
  {
    name: "silence-outlasts-speaker",
    description: "Speaking does not end the silence.",
    rules: ["card.milczek"],
    mixin: (Base) => class extends Base {
      speak(action) {
        const { silencer } = this;
        super.speak(action);
        this.silencer = silencer;
      }
    },
  },
  {
    name: "silence-not-taken-over",
    description: "A second Milczek leaves the silence with the first player.",
    rules: ["card.milczek"],
    mixin: (Base) => class extends Base {
      applyCard(action, intercepting) {
        const { silencer } = this;
        super.applyCard(action, intercepting);
        this.silencer = silencer ?? this.silencer;
      }
    },
  },
  {
    name: "silencer-may-speak",
    description: "The player of the Milczek cannot be reported for speaking.",
    rules: ["card.milczek"],
    mixin: (Base) => class extends Base {
      maySpeak(action) {
        return super.maySpeak(action) && action.seat !== this.silencer;
      }
    },
  },
  {
    name: "draw-before-slap",
    description: "A draw is accepted while a slap waits.",
    rules: ["card.stompek"],
    mixin: (Base) => class extends Base {
      waitsForSlap(action) {
        return super.waitsForSlap(action) && action.type !== "draw";
      }
    },
  },
  {
    name: "slap-blocks-catch",
    description: "A catch is refused while a slap waits.",
    rules: ["card.stompek", "call.catch"],
    mixin: (Base) => class extends Base {
      waitsForSlap(action) {
        return super.waitsForSlap(action) || (this.slapDue && action.type === "catch");
      }
    },
  },
  {
    name: "slap-charges-mover",
    description: "The mover pays for the slap, whoever was slowest.",
    rules: ["card.stompek"],
    mixin: (Base) => class extends Base {
      slap(action) {
        super.slap({ ...action, seat: this.turn });
      }
    },
  },
  {
    name: "breach-only-once",
    description: "The first breach ends the invented rule.",
    rules: ["card.bystrzak"],
    mixin: (Base) => class extends Base {
      breakRule(action) {
        super.breakRule(action);
        this.invented = false;
      }
    },
  },
  {
    name: "bystrzak-toggles",
    description: "A second Bystrzak cancels the rule instead of replacing it.",
    rules: ["card.bystrzak"],
    mixin: (Base) => class extends Base {
      applyCard(action, intercepting) {
        const { invented } = this;
        super.applyCard(action, intercepting);
        if (invented && kindOf(action.card) === "bystrzak") this.invented = false;
      }
    },
  },
];
