"""From read answers to findings.

1. `plan` finds where each citation leads, and gathers answers into windows that fit in memory.
2. `pages` gets each page of a window once, has `examine` match its quotes, and judges its link.
   `store` keeps it parsed for later windows.
3. `window` settles what only a whole answer can tell: which marker a quotation belongs to, and misattribution.
4. `findings` puts each citation's verdicts into words, with reasons that `reasons` may waive.
5. `claims` puts together what each source has of a claim, which `examine` sought with the page's quotes.
6. `tries` holds the answer to the failures of its earlier tries.

`context` has what these steps share. A finding is a pure function of the answer, the settings and the snapshots.
Findings come in the answers' order, and each answer's other items straight after its findings.
"""

from .context import RunOptions
from .examine import Examiner
from .plan import AnswerFile
from .reasons import item_source
from .run import CheckRun
from .tries.previous import failures_in

__all__ = ["AnswerFile", "CheckRun", "Examiner", "RunOptions", "failures_in", "item_source"]
