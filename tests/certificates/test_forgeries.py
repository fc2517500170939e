"""No forgery passes: fixed cases, then seeded ones judged by brute force."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from loopsat import Answer, Certificate, InputError, Puzzle, audit, certify, load, verify
from loopsat.authoring import Layout, Rule
from loopsat.certificates.certificate import read_certificate
from loopsat.certificates.formula import AuditFormula, Cut
from loopsat.certificates.lemmas import lemmas_refuting
from loopsat.core.budget import Budget
from loopsat.modelling.registry import genre_named, genre_of
from loopsat_models.masyu import Masyu
from support.boards import (
    CLASSICS,
    GENRES,
    random_puzzle,
    true_answers,
    with_a_random_clue,
    with_clues,
)

GOLDEN = Path(__file__).parents[1] / "golden" / "certificates"


@pytest.fixture(params=CLASSICS)
def honest(request):
    return audit(GOLDEN / f"{request.param}.json").certificate


def flaw(certificate, **changes):
    """The forger also names the present formula, or else the claim would be tried afresh."""
    forged = replace(certificate, **changes)
    result = audit(replace(forged, digest=forged.formula(Budget()).digest))
    assert (result.verdict, result.valid, result.answer) == ("invalid", False, None)
    assert not result
    return result.reason


def test_an_ambiguous_puzzle_with_the_same_answer():
    for genre in "masyu", "slitherlink":
        honest = read_certificate(GOLDEN / f"{genre}.json")
        for cell in honest.puzzle.clues:
            looser = honest.puzzle.with_clues({cell: None})
            assert verify(looser).verdict == "multiple"
            assert "unit propagation" in flaw(honest, puzzle=looser)


@pytest.mark.parametrize("name", ["masyu-f", "slitherlink-f", "yajilin-o"])
def test_a_rule_flag_taken_away(name):
    honest = read_certificate(GOLDEN / f"{name}.json")
    flaw(honest, puzzle=replace(honest.puzzle, flags=frozenset()))


def test_other_regions_with_the_same_clues_and_answer():
    honest = read_certificate(GOLDEN / "dotchi-loop.json")
    looser = replace(honest.puzzle, regions=zip(honest.puzzle.cells()))
    assert verify(looser).verdict == "multiple"
    assert "unit propagation" in flaw(honest, puzzle=looser)


def test_another_puzzle(honest):
    assert "breaks a rule" in flaw(honest, puzzle=load("mashu/6/6/36001399300b"))


def test_another_answer(honest):
    loop, shaded = honest.answer.loop, honest.answer.shaded
    for wrong in (), loop[:1], loop[:2], loop[1:], ((0, 0), (0, 1), (1, 1), (1, 0)):
        assert "breaks a rule" in flaw(honest, answer=Answer(wrong, shaded))
    assert "twice" in flaw(honest, answer=Answer(loop * 2, shaded))
    assert "shade" in flaw(honest, answer=Answer(loop, shaded | {loop[0]}))


def test_a_missing_end(honest):
    assert "empty clause" in flaw(honest, proof=honest.proof[:-1])
    assert "empty clause" in flaw(honest, proof=())


def test_dropped_steps(honest):
    assert "unit propagation" in flaw(honest, proof=((),))
    assert "unit propagation" in flaw(honest, cuts=())
    assert "unit propagation" in flaw(honest, proof=honest.proof[-2:])


def test_invented_lemmas(honest):
    assert flaw(honest, proof=((-1,), *honest.proof)).startswith("lemma 1 ")
    beyond = honest.formula(Budget()).board.variables.count + 1
    for literal in 0, beyond, -beyond, 2**31 - 1:
        assert "variable" in flaw(honest, proof=((literal,), *honest.proof))


@pytest.mark.parametrize(
    "cut",
    [
        Cut((2, 3, 5, 6), 2, 1),  # the constant true as a guard is no guard
        Cut((2, 3, 5, 6), 1, 4),
        Cut((1, 2, 3, 5, 6), 1, 4),
        Cut((2, 3, 5, 6), 2, 2),
        Cut((2, 3, 5, 6), 2, -4),
        Cut((2, 3, 5, 6), 2, 8),  # an edge
        Cut((2, 3, 4, 5, 6, 7), 3, 6),
        Cut((), 3, 6),
    ],
)
def test_a_bad_cut_is_caught_even_if_the_proof_follows_from_it(cut):
    puzzle = Puzzle("masyu", 3, 2)
    forged = Certificate(puzzle, verify(puzzle).solutions[0], False, (cut,), ((),))
    assert flaw(forged).startswith("cut 1 does not follow")


def test_a_true_refutation_of_a_formula_with_a_rival_forbidden():
    puzzle = load("mashu/3/3/i00")
    answers = true_answers(puzzle)
    assert len(answers) > 1
    formula = AuditFormula(puzzle, False, Budget())
    lemmas = lemmas_refuting([*formula.clauses, *map(formula.blocking_clause, answers)], Budget())
    proof = (*map(tuple, lemmas), ())
    assert "unit propagation" in flaw(Certificate(puzzle, answers[0], False, (), proof))


def test_constraints_that_shut_out_the_answer(monkeypatch):
    monkeypatch.setattr(Masyu, "board_rules", lambda *_: [Rule("wrong", None, [(-1,)])])
    puzzle = Puzzle("masyu", 3, 2)
    square = Answer(((0, 0), (0, 1), (1, 1), (1, 0)))
    assert "constraints reject" in flaw(Certificate(puzzle, square, False, (), ((),)))


@cache
def answers_of(puzzle):
    return true_answers(puzzle)


def without_a_random_clue(puzzle, random):
    """Unless it is one that every puzzle needs."""
    with suppress(InputError):
        genre_of(fewer := with_clues(puzzle, {random.choice([*puzzle.clues]): None}))
        return fewer
    return puzzle


def merged(puzzle, random):
    """The puzzle with one wall gone, and its clues gone from both sides."""
    if not puzzle.regions.walls:
        return puzzle
    one, other = map(puzzle.regions.at, random.choice(puzzle.regions.walls))
    regions = [one + other, *(region for region in puzzle.regions if region not in (one, other))]
    if genre_named(puzzle.genre).layout is not Layout.CLUES_IN_REGIONS:
        puzzle = puzzle.with_clues({one[0]: None, other[0]: None})
    return replace(puzzle, regions=regions, inner_walls=frozenset())


def mutated(certificate, random):
    puzzle, cuts, proof = certificate.puzzle, list(certificate.cuts), list(certificate.proof)
    for _ in range(random.choice([1, 2])):
        if puzzle.clues and random.random() < 0.7:
            puzzle = without_a_random_clue(puzzle, random)
        else:
            puzzle = with_a_random_clue(puzzle, random)
    if puzzle.regions and random.random() < 0.5:
        puzzle = merged(puzzle, random)
    flags = random.choice([puzzle.flags, puzzle.flags, frozenset()])
    puzzle = replace(puzzle, flags=flags)
    answer = random.choice([certificate.answer, *answers_of(puzzle)[:3]])
    parity = random.random() < 0.2
    formula = AuditFormula(puzzle, parity, Budget())
    nodes = range(1, formula.grid.nodes.stop)
    for _ in range(random.randrange(4)):
        chosen = tuple(random.sample(nodes, random.randrange(len(nodes))))
        invented = Cut(chosen, random.choice(chosen or nodes), random.choice(nodes))
        variables = random.sample(range(1, formula.board.variables.count + 1), random.randint(1, 3))
        match random.randrange(4):
            case 0:
                cuts.append(invented)
            case 1:
                proof.insert(0, tuple(v * random.choice((1, -1)) for v in variables))
            case 2 if proof:
                del proof[random.randrange(len(proof))]
            case 3 if cuts:
                del cuts[random.randrange(len(cuts))]
    digest = formula.digest if random.random() < 0.9 else None
    return Certificate(puzzle, answer, parity, tuple(cuts), tuple(proof), digest)


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_valid_always_means_unique_by_brute_force(genre):
    random = Random(genre)
    passed = ambiguous = 0
    for seed in range(120 if genre in CLASSICS else 40):
        if genre not in CLASSICS and min(passed, ambiguous) > 3:
            break
        puzzle = random_puzzle(genre, seed)
        result = certify(puzzle)
        assert result.verdict == ("none", "unique", "multiple")[min(len(answers_of(puzzle)), 2)]
        assert (result.certificate is not None) == (result.verdict == "unique")
        if result.certificate is None:
            continue
        assert audit(result.certificate).valid
        for _ in range(20 if genre in CLASSICS else 8):
            forged = mutated(result.certificate, random)
            ambiguous += len(answers_of(forged.puzzle)) > 1
            if audit(forged).valid:
                assert answers_of(forged.puzzle) == [forged.answer]
                passed += 1
    ambiguous += genre == "ring-ring"  # hardly any small board has two answers
    assert min(passed, ambiguous) >= (20 if genre in CLASSICS else 1)
