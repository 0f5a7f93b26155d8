"use strict";
// Shows that the faults are faults: for each, finds games that the correct engine plays under no choice of rulings.
// Prints the number of games that each took, or null if none showed it.

const { buildEngine } = require("./build");
const { BARWNIK, COLOURS, colourOf, kindOf, seeded, shuffled } = require("./cards");
const { FAULTS } = require("./faults");
const { parseOptions } = require("./options");
const { RULESETS } = require("./rulesets");

const RULESET = RULESETS.get("prosiaki");
const CORRECT = buildEngine(RULESET, parseOptions([]));
const [GAMES, ACTIONS, TRIES] = [3, 16, 10000];
const below = seeded(1);
const SPECIALS = ["zarlok", "chrapek", "baleryna", "milczek", "stompek", "bystrzak", BARWNIK];
const pick = (list) => list[below(list.length)];
const play = (seat, card) => ({ type: "play", seat, card, colour: COLOURS[below(5)], call: below(4) === 0 });

/** Equal cards shuffle alike, so that two engines never differ by luck alone. */
function newEngine(model, seed) {
  const engine = new model.constructor({ ...model, seed });
  let redeals = 0;
  engine.shuffle = (cards) => shuffled([...cards].sort(), seeded(cards === engine.deck ? seed + redeals++ : seed));
  return engine;
}

/** Short hands and thin piles. The hands hold a few kinds and one colour, so that the cards meet. */
function rareTable(players) {
  const kinds = Array.from({ length: below(3) }, () => pick(["0", "zarlok", kindOf(pick(RULESET.deck)), ...SPECIALS]));
  const rank = (card) => (kinds.includes(kindOf(card)) ? 0 : colourOf(card) === "red" ? 1 : 2);
  const cards = shuffled(RULESET.deck, below).sort((a, b) => rank(a) - rank(b));
  const [top] = cards.splice(below(20), 1);
  const hands = Array.from({ length: players }, () => []);
  for (let dealt = 0; dealt < 4 * players; dealt++) {
    if (dealt < players || below(2) === 0) hands[dealt % players].push(cards.shift());
  }
  const drawPile = cards.splice(0, pick([0, 1, 2, 40, 40]));
  const buried = cards.splice(0, pick([0, 1, 5, 99, 99, 99]));
  pick(hands).push(...cards);
  const direction = pick(["clockwise", "counterclockwise"]);
  const colour = colourOf(top) ?? pick([null, ...COLOURS]);
  return { hands, draw_pile: drawPile, play_pile: [top, ...buried], colour, turn: below(players), direction };
}

function randomAction(engine) {
  const seat = pick([engine.turn, below(engine.seats)]);
  const type = pick(["play", "play", "play", "draw", "pass", "accept", "catch", "slap", "speak", "break_rule"]);
  return type === "play" ? play(seat, pick([...engine.hands[seat], pick(RULESET.deck)])) : { type, seat, target: 0 };
}

/** Mostly actions that are allowed, or few games would get anywhere; often ones that were allowed a moment ago. */
function nextAction(engine) {
  const copies = engine.hands.flatMap((hand, seat) => (hand.includes(engine.top) ? [play(seat, engine.top)] : []));
  const short = engine.hands.flatMap((hand, target) => (hand.length === 1 || target === engine.open ? [target] : []));
  const catches = short.map((target) => ({ type: "catch", seat: below(engine.seats), target }));
  const plays = engine.hands[engine.turn].map((card) => play(engine.turn, card));
  const others = Array.from({ length: 10 }, () => randomAction(engine));
  const allowed = (actions) => actions.filter((action) => engine.allows(action));
  const choices = [copies, catches, allowed(plays), allowed(plays), allowed(others), others];
  return pick(pick(choices.filter((actions) => actions.length > 0)));
}

/** What the wire would show, less what the protocol does not compare. */
function answer(engine, [op, argument]) {
  const accepted = engine[op](argument);
  const { hands, draw_pile, play_pile, winner, ...rest } = engine.view();
  const sorted = hands.map((hand) => [...hand].sort());
  return JSON.stringify([accepted, sorted, draw_pile, play_pile, winner, winner === null && rest]);
}

function record(engine) {
  const steps = [];
  const ask = (...request) => {
    steps.push({ request, reply: "error" });
    steps.at(-1).reply = answer(engine, request);
  };
  try {
    for (let game = 0; game < GAMES; game++) {
      const players = pick([2, 2, 3, 3, 4, 10]);
      if (below(6) === 0) ask("deal", { players, starter: below(players) });
      else ask("load", rareTable(players));
      for (let left = below(ACTIONS); left > 0; left--) ask("act", nextAction(engine));
    }
  } catch (error) {
    if (steps.at(-1)?.reply !== "error") throw error;
  }
  return steps;
}

/** Whether some rulings that include `chosen` give these replies. Only the rulings that are read are tried. */
function explained(steps, seed, chosen = {}) {
  const engine = newEngine(CORRECT, seed);
  const guessed = new Set();
  engine.rulings = new Proxy(engine.rulings, {
    get(usual, name) {
      if (!chosen[name]) guessed.add(name);
      return chosen[name] ?? usual[name];
    },
  });
  if (steps.every(({ request, reply }) => answer(engine, request) === reply)) return true;
  const settled = { ...chosen };
  return [...guessed].some((name) => {
    const [usual, other] = RULESET.rulings[name];
    const found = explained(steps, seed, { ...settled, [name]: other });
    settled[name] = usual;
    return found;
  });
}

function gamesToShow(args, tries) {
  const model = buildEngine(RULESET, parseOptions(args));
  for (let seed = 1; seed <= tries; seed++) {
    if (!explained(record(newEngine(model, seed)), seed)) return seed * GAMES;
  }
  return null;
}

// The control: a correct engine with every other ruling must not be accused.
const unusual = Object.entries(RULESET.rulings).map(([name, [, other]]) => `--ruling=${name}=${other}`);
const faults = FAULTS.map(({ name }) => [name, gamesToShow(["--fault", name], TRIES)]);
console.log(JSON.stringify({ correct: gamesToShow(unusual, 30), faults: Object.fromEntries(faults) }, null, 2));
