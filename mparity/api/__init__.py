"""Checking ports from a notebook, a script or a test."""

from mparity.api.checks import check_course, check_port
from mparity.api.records import Report, Result
from mparity.model.errors import MparityError
from mparity.model.results import Verdict

__all__ = ["MparityError", "Report", "Result", "Verdict", "check_course", "check_port"]
