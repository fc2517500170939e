"""Put one very long run into seeds of each reader, which a fuzzer's short inputs never have."""

import argparse
import sys
from contextlib import chdir, suppress
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from warnings import simplefilter

from fuzz.targets import TARGETS
from loopsat import LoopsatError

UNITS = [*" \t\na0/.-\"',|[({#=%", "a/", "1 ", "a ", ", ", "1/", '""', "[]"]
LENGTHS = 10_000, 40_000
MOST_GROWTH = 8  # linear work grows 4 times between the lengths, and quadratic work 16 times
NOISE = 0.25  # seconds


def seconds(reader, data):
    started = process_time()
    with suppress(LoopsatError):
        reader(data)
    return process_time() - started


def is_superlinear(reader, before, unit, after):
    short, long = (before + unit.encode() * length + after for length in LENGTHS)
    seconds(reader, before + after)  # for the imports
    return (took := seconds(reader, long)) > NOISE and took > MOST_GROWTH * seconds(reader, short)


def main():
    parser = argparse.ArgumentParser(prog="python -m fuzz.stretch", description=__doc__)
    parser.add_argument("--trials", type=int, default=200, help="for each reader")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    simplefilter("ignore")
    random, findings = Random(options.seed), 0
    with TemporaryDirectory() as folder, chdir(folder):
        for name, (reader, seeds) in TARGETS.items():
            for _ in range(options.trials):
                seed, unit = random.choice(seeds), random.choice(UNITS)
                cut = random.choice([0, len(seed), *random.choices(range(len(seed)), k=4)])
                if is_superlinear(reader, seed[:cut], unit, seed[cut:]):
                    print(f"{name}: a run of {unit!r} after {seed[:cut][-60:]!r}", flush=True)
                    findings += 1
    print(f"{len(TARGETS) * options.trials:,} inputs, {findings} findings")
    return int(findings > 0)


if __name__ == "__main__":
    sys.exit(main())
