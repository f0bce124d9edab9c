"""Citation to finding. A finding is a pure function of the answer, the settings and the snapshots."""

from .examine import Examiner
from .plan import Earlier
from .run import Run, RunOptions

__all__ = ["Earlier", "Examiner", "Run", "RunOptions"]
