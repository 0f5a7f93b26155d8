"use strict";
// A fault is {name, description, rules, needs, mixin}. The mixin overrides methods of the engine, so several compose.
// `rules` are those that its author would accept as the one to fix, best first. `needs` are rulings that it requires.

const FAULTS = [
  ...require("./deal"),
  ...require("./turns"),
  ...require("./draws"),
  ...require("./calls"),
  ...require("./intercepts"),
  ...require("./attacks"),
  ...require("./specials"),
  ...require("./piles"),
  ...require("./wins"),
  ...require("./refusals"),
  ...require("./leftovers"),
  ...require("./flips"),
];

module.exports = { FAULTS };
