"""Every mistake gives its place and its cause. `▸` marks the place that is expected."""

import pytest

from prosiaki_ref import load_ruleset
from prosiaki_ref.language.scenario_file import load_scenario
from tests.language.helpers import refusal, requiring, rule, written

IN_A_HOUSE_RULE = [
    ("▸constans: {zarlok_draw: 4}", "unknown key 'constans'; did you mean 'constants'?"),
    ("constants: {▸zarlok_drw: 4}", "did you mean 'zarlok_draw'?"),
    ("constants: {▸Żarłok draw: 4}", "did you mean 'zarlok_draw'?"),
    ("constants: {zarlok_draw: ▸four}", "a whole number, not 'four'"),
    ("constants: {zarlok_draw: ▸-1}", "greater than or equal to 0"),
    ("constants:\n  ▸zarlok_draw:", "not empty"),
    ("constants:\n  zarlok_draw: 4\n  ▸zarlok_draw: 5", "duplicate key 'zarlok_draw', first written at"),
    ("constants:\n▸\tzarlok_draw: 4", "a tab; did you mean spaces?"),
    ("constants:\n  ▸zarlok_draw:4", "keys and values, not 'zarlok_draw:4'"),
    ("constants: {zarlok_draw: 4\nrulings▸: {}", "close the bracket at 2:12"),
    ("constants:\n  ▸hand_size: 10", "too small for the deal: 10 players need 101 cards, and it has 92; did you mean"),
    ("constants: ▸{hand_size: 0}", "no cards"),
    ("rulings: {▸intercept_nxt: left}", "did you mean 'intercept_next'?"),
    ("rulings: {intercept_next: ▸lft}", "did you mean 'left'?"),
    ("rulings: {intercept_next: ▸Direction}", "did you mean 'direction'?"),
    ("deck: {▸zarlk: 2}", "did you mean 'zarlok'?"),
    ("players: ▸[1, 4]", "from 2 to 20"),
    ("colours: [red, ▸red]", "listed twice"),
    ("format: ▸2", "this release reads format 1"),
    ("remove: [▸card.milczk]", "did you mean 'card.milczek'?"),
    ("examples: {▸stack.zarlk: []}", "did you mean 'stack.zarlok'?"),
    ("examples: {stack.zarlok: [▸oops]}", "an example should be keys and values"),
    ("include: [▸hous.yaml]", "did you mean 'house.yaml'?"),
    ("title: {en: Ours, ▸and only ours}", "a comma"),
    ("title: ▸[Ours]", "it should be a text"),
    ("theorems: [{id: house.mine, ▸text: , always: yes}]", "it should be a text"),
    ("title: Ours▸: the best", "in quotes"),
    ("title: Draw {▸zarlok_drew}", "did you mean 'zarlok_draw'?"),
    ("title: a▸\x07", "a character that YAML forbids"),
    ("title: a\n---\n▸title: b", "a second YAML document"),
    ("variables: {▸top: {type: flag, means: x}}", "is taken"),
    ("variables: {x: {type: ▸flg, means: x}}", "did you mean 'flag'?"),
    ("variables: {x: {type: ▸card, means: x}}", "did you mean 'card or none'?"),
    ("variables: {x: {type: seat, start: ▸winner, means: x}}", "did you mean the type 'seat or none'?"),
    ("variables: {▸x: {type: flag, start: opener is any, means: x}}", "cannot read a ruling"),
    ("variables: {x: ▸{type: flag}}", "the key 'means' is missing"),
    ("choices: {▸seat: [a]}", "is taken"),
    ("actions: {wave: {verb: ▸plays}}", "is another action's"),
    ("actions: {wave: {fixed: {▸seat: left of seat}}}", "is taken"),
    ("actions: {wave: {fields: {a: {type: seat}, ▸b: {type: seat, key: a}}}}", "already has the key 'a'"),
    ("events: {▸naps: {}}", "an event needs a field"),
    ("theorems: [{id: ▸t, text: x}]", "needs `always` or `steps`"),
    (requiring("value of card is ▸żarłok"), "did you mean 'zarlok'?"),
    (requiring("card is ▸green-9"), "did you mean 'green-"),
    (requiring("seat is ▸card"), "'card' is a card, but a seat is needed here"),
    (requiring("turn is ▸zarlok"), "'zarlok' is a value, but a seat is needed here"),
    (requiring("▸attack_size"), "is a number, but a flag is needed here"),
    (requiring("seat ▸= turn"), "did you mean 'is'?"),
    (requiring("has_drawn ▸adn slap_due"), "did you mean 'and'?"),
    (requiring("▸next is seat"), "did you mean 'next of ...'?"),
    (requiring("▸chain > 0"), "only theorems"),
    (requiring("▸old has_drawn"), "belongs in theorems"),
    (requiring("▸attack_size * players > 0"), "one side of `*`"),
    (requiring('▸""'), "should say something"),
    (requiring(">-\n          has_drawn and\n          not ▸slap_du"), "did you mean 'slap_due'?"),
    (requiring('"has_drawn and ▸slap_du"'), "did you mean 'slap_due'?"),
    (requiring("yes", action="▸paly"), "did you mean 'play'?"),
    (rule("{action: ▸play, then: [seat takes 1]}"), "say in which `step`"),
    (rule("{action: play, step: ▸efect, then: [seat takes 1]}"), "did you mean 'effect'?"),
    (rule("{action: slap, then: [seat ▸take 1]}"), "did you mean 'takes'?"),
    (rule("{action: slap, then: [set ▸atack to none]}"), "did you mean 'attack'?"),
    (rule("{action: slap, then: ['▸for every card c, lay c from seat']}"), "only for every seat"),
    ("actions: {play: {steps: [▸lya, give]}}", "nothing happens in the step 'lya'; did you mean 'lay'?"),
    ("variants: [must-play]\nremove: [▸must-play]", "both asks for the variant 'must-play' and removes it"),
    (rule("{action: slap, then: [▸turn up a card]}"), "belongs to the deal"),
    (rule("{action: slap, instead_of: ▸turn.ordr, then: [seat takes 1]}"), "did you mean 'turn.order'?"),
    (rule("{extend: ▸matchng, with: yes}"), "did you mean 'matching'?"),
]
TABLE = "table: {top: green-3, hands: [[green-5], [red-2]]}\n"
IN_A_SCENARIO = [
    ("▸", "the file is empty"),
    ("▸```yaml\n" + TABLE + "```", "a Markdown fence"),
    ("▸actions: []", "needs a `table` or a `deal`"),
    ("rules: ▸prosaki\n" + TABLE, "did you mean 'prosiaki'?"),
    ("table: {top: green-3, ▸hand: [[green-5], [red-2]]}", "did you mean 'hands'?"),
    ("table: {top: ▸gren-3, hands: [[green-5], [red-2]]}", "did you mean 'green-3'?"),
    ("table: {top: red-zarlok, hands: [[green-5], [▸Red-Żarłok]]}", "2 of 'red-zarlok', and the deck 1"),
    ("table: {top: green-3, hands: ▸[[green-5]]}", "2 to 10 players"),
    ("table: {top: green-3, hands: [▸green-5, red-2]}", "did you mean to put it in [ ]?"),
    ("table: {top: green-3, turn: ▸2, hands: [[green-5], [red-2]]}", "the seats are 0 to 1"),
    ("table: {top: green-3, rest: ▸playpile, hands: [[green-5], [red-2]]}", "did you mean 'play_pile'?"),
    ("table: ▸{top: green-3, hands: [[], [red-2]]}", "an empty hand"),
    ("deal: ▸{players: 11}", "2 to 10 players"),
    (TABLE + "actions: [0 ▸plais green-5]", "did you mean 'plays'?"),
    (TABLE + "actions: [0 plays ▸green5]", "did you mean 'green-5'?"),
    (TABLE + "actions: [0 plays green-5 ▸caling]", "did you mean 'calling'?"),
    (TABLE + "actions: [0 plays barwnik naming ▸bleu]", "did you mean 'blue'?"),
    (TABLE + "actions: [▸0 plays]", "needs its card"),
    (TABLE + "actions: [▸2 draws]", "there is no seat 2"),
    (TABLE + "actions:\n  - ▸0 passes: refused", "did you mean `do:`"),
    (TABLE + "actions: [{type: play, seat: 0, ▸crd: green-5}]", "did you mean 'card'?"),
    (TABLE + "actions: [{do: 0 passes, refused: ▸turn.drwn}]", "did you mean 'turn.drawn'?"),
    (TABLE + "expect: {▸hand_size: [1, 1]}", "did you mean 'hand_sizes'?"),
    (TABLE + "expect: {▸hand_sizes: [1]}", "one entry for each of the 2 seats"),
    (TABLE + "rules: svintus\nrulings: {intercept_next: ▸left}", "settles intercept_next"),
]


def check(read, folder, marked, cause):
    before = marked[: marked.index("▸")].split("\n")
    path = written(folder, marked.replace("▸", ""))
    error = refusal(read, path)
    assert cause in error.cause
    assert str(error).startswith(f"{path}:{len(before)}:{len(before[-1]) + 1}: ")


@pytest.mark.parametrize(("text", "cause"), IN_A_HOUSE_RULE, ids=range(len(IN_A_HOUSE_RULE)))
def test_in_a_house_rule(tmp_path, text, cause):
    check(load_ruleset, tmp_path, "extends: prosiaki\n" + text, cause)


@pytest.mark.parametrize(("text", "cause"), IN_A_SCENARIO, ids=range(len(IN_A_SCENARIO)))
def test_in_a_scenario(tmp_path, text, cause):
    check(load_scenario, tmp_path, text, cause)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("extends: ▸prosaki", "did you mean 'prosiaki'?"), ("▸constants: {hand_size: 4}", "`extends: prosiaki`")],
)
def test_in_what_is_extended(tmp_path, text, cause):
    check(load_ruleset, tmp_path, text, cause)
