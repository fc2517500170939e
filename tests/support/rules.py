"""Random rules, and a plain reading of them."""

from loopsat.modelling.rules import TRUE, Count, Rule
from support import brute_force


def random_rule(grid, random):
    node, other = (variable * random.choice((1, -1)) for variable in random.sample(grid.nodes, 2))
    a, b, c = random.sample(grid.edges, 3)
    counts = [Count((a, b, c), 1, 2), Count((a, node), 1, 1), Count((a, b), 1, 1, node)]
    if random.random() < 0.3:
        return Rule("count", None, counts=[random.choice(counts)])
    return Rule(
        "clause", None, [random.choice([(node,), (node,), (a, -b), (a, node), (node, other)])]
    )


def obeys(loop, grid, rule):
    on = {TRUE, *map(grid.node_at.get, loop)}
    on |= {grid.line(*line) for line in brute_force.edges(loop)}
    true = {v if v in on else -v for v in range(1, grid.edges.stop)}
    return not any(map(true.isdisjoint, rule.clauses)) and all(
        when not in true or low <= len(true.intersection(literals)) <= high
        for literals, low, high, when in rule.counts
    )
