"""The public names of loopsat. `__init__.py` reads this list, and loads each on first use."""

from .api.benchmarks import DisagreementError, bench
from .api.boards import generate
from .api.books import book
from .api.commands import Run, run
from .api.exports import export
from .api.graphs import loops
from .api.pages import play
from .api.pictures import render
from .api.puzzles import convert, fingerprint, genres, load, load_all
from .api.reviews import check, diagnose, explain, grade, hint
from .api.verdicts import count, sample, solve, verify
from .certificates.auditor import Audit
from .certificates.certificate import Certificate
from .certificates.prover import Certification, certify
from .certificates.renewal import audit
from .core.answer import Answer, Sketch
from .core.errors import EngineError, GenerationError, InputError, LoopsatError, OutOfBudgetError
from .core.puzzle import Puzzle
from .deduction.explanation import Explanation
from .deduction.grades import Grade
from .design.diagnosis import Diagnosis
from .design.generator import Generated
from .design.suggestions import Suggestion
from .lab.benchmark import Benchmark
from .lab.conformance import check_encoding, check_genre
from .lab.export import Export
from .lab.solver_output import ModelResult, read_model
from .solving.drawing_check import CheckResult
from .solving.verdict import CountResult, Result, Verdict

__all__ = [
    "Answer",
    "Audit",
    "Benchmark",
    "Certificate",
    "Certification",
    "CheckResult",
    "CountResult",
    "Diagnosis",
    "DisagreementError",
    "EngineError",
    "Explanation",
    "Export",
    "Generated",
    "GenerationError",
    "Grade",
    "InputError",
    "LoopsatError",
    "ModelResult",
    "OutOfBudgetError",
    "Puzzle",
    "Result",
    "Run",
    "Sketch",
    "Suggestion",
    "Verdict",
    "audit",
    "bench",
    "book",
    "certify",
    "check",
    "check_encoding",
    "check_genre",
    "convert",
    "count",
    "diagnose",
    "explain",
    "export",
    "fingerprint",
    "generate",
    "genres",
    "grade",
    "hint",
    "load",
    "load_all",
    "loops",
    "play",
    "read_model",
    "render",
    "run",
    "sample",
    "solve",
    "verify",
]
