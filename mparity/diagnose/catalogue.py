"""Every cause that can be named."""

from mparity.diagnose.rules import RULES
from mparity.diagnose.symptoms import SYMPTOM_IDS

# These are seen as the port runs, so they need no further proof.
OBSERVED_IDS = frozenset(
    {"mutates-input", "missing-output", "ignores-input", "keeps-state", "raised", "timed-out"}
)
CAUSE_IDS = OBSERVED_IDS | SYMPTOM_IDS | {rule.cause for rule in RULES if rule.cause}
