"use strict";
// Cards are their wire names: "green-7", "red-zarlok", "barwnik".

const COLOURS = ["red", "orange", "green", "blue"];
const NUMBERS = ["0", "1", "2", "3", "4", "5", "6", "7"];
const BARWNIK = "barwnik";
const DRAW_FOUR = "wild_draw_four";

const isWild = (card) => card === BARWNIK || card === DRAW_FOUR;
const colourOf = (card) => (isWild(card) ? null : card.slice(0, card.indexOf("-")));
const kindOf = (card) => card.slice(card.indexOf("-") + 1);
const isNumber = (card) => /^\d$/.test(kindOf(card));

/** Two of each number, and `copies` of each special in each colour. Barwniki count as one more special. */
function makeDeck(specials, copies) {
  const kinds = [...NUMBERS, ...NUMBERS, ...specials.flatMap((kind) => Array(copies).fill(kind))];
  const coloured = COLOURS.flatMap((colour) => kinds.map((kind) => `${colour}-${kind}`));
  return [...coloured, ...Array(COLOURS.length * copies).fill(BARWNIK)];
}

/** Returns below(n), a whole number under n. Math.random takes no seed, and runs must repeat. */
function seeded(seed) {
  let state = BigInt.asUintN(64, BigInt(seed));
  return (n) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Math.floor((Number(state >> 32n) / 2 ** 32) * n);
  };
}

function shuffled(cards, below) {
  const pile = [...cards];
  for (let last = pile.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [pile[last], pile[other]] = [pile[other], pile[last]];
  }
  return pile;
}

module.exports = { BARWNIK, COLOURS, DRAW_FOUR, colourOf, isNumber, isWild, kindOf, makeDeck, seeded, shuffled };
