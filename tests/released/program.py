"""A program that follows the manual of the last release, with loopsat_posts installed."""

import json
import subprocess
import sys

import networkx

import loopsat
from loopsat_models.masyu import Pearl

genres = {genre.name: genre for genre in loopsat.genres()}
assert "grid lines" in next(iter(genres["fences"].rules.values()))

ring = loopsat.Puzzle("masyu", 3, 3, {(0, 0): Pearl.BLACK, (2, 2): Pearl.BLACK})
result = loopsat.verify(ring, timeout=30, solver="glucose4", encoding="every-cut")
assert result.verdict is loopsat.Verdict.UNIQUE
assert (len(result.solutions[0].loop), result.stats["encoding"]) == (8, "every-cut")
assert loopsat.count(loopsat.Puzzle("masyu", 4, 4), encoding="every-cut").count == 213
assert len(list(loopsat.loops(networkx.complete_graph(4), encoding="every-cut"))) == 7
assert loopsat.load(loopsat.convert(ring, "pzprv3")[0]) == ring
assert b"<svg" in loopsat.render(result)[0]
assert ring._repr_svg_().startswith("<svg")

for name in "posts", "fences":
    assert loopsat.verify(loopsat.load(genres[name].example)).verdict == "unique"
    (board,) = loopsat.generate(name, size=5, seed=1)
    puzzle, answer = board.puzzle, board.solutions[0]
    assert loopsat.check(puzzle, answer).verdict == "correct"
    assert loopsat.grade(puzzle).rating.level in ("easy", "medium", "hard", "expert")
    assert loopsat.explain(puzzle).complete
    assert loopsat.diagnose(loopsat.Puzzle(name, 4, 4)).suggestions
    loopsat.certify(puzzle).certificate.save("proof.json")
    assert loopsat.audit("proof.json").answer == answer
    assert loopsat.play(puzzle, "page.html").stat().st_size

command = [sys.executable, "-m", "loopsat", "count", "posts/4/4/0000", "--limit", "9", "--json"]
record = json.loads(subprocess.check_output(command))
assert (record["id"], record["count"], record["exact"]) == ("arg1", 6, True)
print("all is as it was")
