"""A Hex engine and solver. Cells are named as in "c3", and Black joins the top to the bottom."""

from ziggurat_hex._engine import VERSION as __version__
from ziggurat_hex.board import Board, Color
from ziggurat_hex.engine import Engine, Player
from ziggurat_hex.files import Record, Verdict, read_records, verify
from ziggurat_hex.results import Analysis, Evaluation, Labels, RankedMove, Result, Solution

__all__ = [
    "Analysis",
    "Board",
    "Color",
    "Engine",
    "Evaluation",
    "Labels",
    "Player",
    "RankedMove",
    "Record",
    "Result",
    "Solution",
    "Verdict",
    "__version__",
    "read_records",
    "verify",
]
