"""Boards played to the end by hints. Every sentence is held against what is on the page."""

import json
import re
from random import Random

import pytest

import loopsat
from loopsat import Sketch
from loopsat.authoring import Fact
from loopsat.modelling.facts import fact_table
from loopsat.modelling.model import Model
from loopsat.modelling.rules import units_of
from loopsat.page.hints import shortcuts
from support.boards import GENRES, VARIANTS
from support.corpus import small_board
from support.player import OPEN_WITH, SEEN, YAJILIN, in_pages, marks_of
from support.wordings import WAYS, Board, judged, moved, value_of

PLAY_BY_HINTS = f"""async (cases) => {{
  const [openWith, seen, data] = [{OPEN_WITH}, {SEEN}, JSON.parse(boards.textContent)];
  const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  const games = [];
  for (const [index, marks] of JSON.parse(cases)) {{
    const notes = new Map(data[index].notes.map(([literal, ...fact]) => [`${{literal}}`, fact]));
    const drawn = () => [...document.querySelectorAll("[data-note]:not(.new)")];
    const turns = [];
    openWith(data, index, marks);
    while (turns.length < 1000 && !hint.disabled) {{
      const standing = drawn();
      hint.click();
      const premises = drawn().filter((note) => note.matches(".premise"));
      turns.push({{
        ...seen(),
        notes: [...standing, ...premises].map((note) => notes.get(note.dataset.note)),
        status: texts("#status")[0],
        links: texts("#links li"),
      }});
      if (offer.hidden) break;
      offer.click();
      await null;
    }}
    games.push([turns, hint.disabled]);
  }}
  return JSON.stringify(games);
}}"""
KINDS = {"line": "line", "cross": "no line", "shaded": "shaded"}
OPPOSITES = {"line": "no line", "shaded": "on loop", "on loop": "off loop"}


def some_correct_marks(puzzle, answer, random):
    model, share = Model(puzzle), random.choice([0.1, 0.3, 0.6])

    def some(spots):
        return frozenset(spot for spot in sorted(spots) if random.random() < share)

    gaps, cells = model.grid.lines.keys() - model.given_lines, model.board.shading.keys()
    return Sketch(
        some(gaps & answer.lines),
        some(answer.shaded),
        some(gaps - answer.lines),
        some(cell for cell in cells - answer.shaded if answer.visits(cell)),
    )


def printed_facts(model):
    """The given lines, and the gaps and cells that a wall or a clue closes outright."""
    outright = filter(None, map(fact_table(model.board).get, units_of(model.rules())))
    closed = {fact for fact in outright if fact.kind in ("no line", "off loop")}
    return closed | {Fact("line", gap) for gap in model.given_lines}


def in_plain_sight(model, printed, turn):
    """The marks and notes, and the crosses that go without saying."""
    facts = {
        Fact(kind, tuple(map(value_of, spot.split("-"))))
        for mark, kind in KINDS.items()
        for spot in turn[mark]
    }
    for cell in map(value_of, turn["dot"]):
        is_visited = model.board.shaded(cell) == -model.board.visits(cell)
        facts.add(Fact("on loop" if is_visited else "unshaded", (cell,)))
    facts |= {Fact(kind, tuple(map(tuple, at))) for kind, at in turn["notes"]}
    facts |= printed
    board = Board(model.puzzle, facts, None)
    for at in model.grid.node_at:
        lines = board.round(at)["-"] + (at in board.ends)
        facts |= {Fact("on loop", (at,))} if lines else set()
        if board.is_off(at) or lines == model.line.most_exits:
            beside = (moved(at, way) for way in WAYS)
            gaps = (tuple(sorted((at, to))) for to in beside if board.gap(at, to) == "?")
            facts |= {Fact("no line", gap) for gap in [*gaps]}
    return facts


def clashes(fact, facts):
    kinds = (b for pair in OPPOSITES.items() for a, b in (pair, pair[::-1]) if a == fact.kind)
    return any(Fact(kind, fact.at) in facts for kind in kinds)


def faults_in(puzzle, step, turn, facts):
    """Of a hint that is one of the engine's steps. A what-if may have been cut short."""
    told = [link.partition(" ")[2] for link in turn["links"]]
    colours = {fact for fact in step.premises if fact.kind in ("inside", "outside")}
    if unseen := set(step.premises) - facts - colours:
        yield f"it rests on {unseen}"
    if not judged(Board(puzzle, facts, step))[1]:
        yield "its words are false"
    for link, text in zip(step.chain, told):
        if text != link.text:
            if not any(
                facts.union(link.conclusions[:shown]).issuperset(breach.premises)
                for _, shown, breach in link.stops
                if breach.text == told[-1]
            ):
                yield "it ends early without cause"
            return
        if any(clashes(fact, facts) for fact in link.conclusions):
            yield f"{text} goes against a mark"
        facts = facts | {*link.conclusions}


def without_the_breach(text):
    return re.sub(r" Then .*[.](?= So )", "", text)


def faults_of_hints(player, puzzles, random):
    explanations, cases = [*map(loopsat.explain, puzzles)], []
    for index, each in enumerate(explanations):
        own = some_correct_marks(each.puzzle, each.solutions[0], random)
        cases += (index, {}), (index, marks_of(own))
    games = json.loads(player.page.evaluate(PLAY_BY_HINTS, json.dumps(cases)))
    for (index, _), (turns, is_solved) in zip(cases, games, strict=True):
        explanation, puzzle = explanations[index], puzzles[index]
        model = Model(puzzle)
        steps = [
            *explanation.steps,
            *shortcuts(model, {*model.literals_of(*explanation.solutions)}),
        ]
        by_text, printed = {}, printed_facts(model)
        for step in steps:
            by_text.setdefault(without_the_breach(step.text), []).append(step)
        if not is_solved:
            yield puzzle.genre, turns[-1]["status"], "it is not solved"
        for turn in turns:
            facts = in_plain_sight(model, printed, turn)
            alike = by_text[without_the_breach(turn["status"])]
            for fault in min(([*faults_in(puzzle, each, turn, facts)] for each in alike), key=len):
                yield puzzle.genre, turn["status"], fault


@pytest.mark.sampled
@in_pages([*GENRES, *VARIANTS, "slitherlink+full"])
def test_hints_are_true_of_the_page_and_lead_to_the_answer(sit_down, genres):
    puzzles = [*map(small_board, genres)]
    assert [*faults_of_hints(sit_down(*puzzles), puzzles, Random(1))] == []


def test_hints_take_the_players_own_shading_into_account(sit_down):
    puzzles = [
        loopsat.load(YAJILIN),
        *(b.puzzle for b in loopsat.generate("yajilin", size=7, seed=1, count=3)),
    ]
    assert [*faults_of_hints(sit_down(*puzzles), puzzles, Random(2))] == []
