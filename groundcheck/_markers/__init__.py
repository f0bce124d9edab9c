"""The gate between compressing a context and calling the model: does each marker still lead to its passage?"""

from .api import check_markers, recompress
from .repair import REPAIRS
from .report import RISKS, Change, CitationDetail, MarkerReport

__all__ = ["REPAIRS", "RISKS", "Change", "CitationDetail", "MarkerReport", "check_markers", "recompress"]
