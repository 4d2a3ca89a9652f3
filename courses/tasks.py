"""Registers the courses' jobs and sweeps in every process."""

from courses import invitations, publishing  # noqa: F401
from courses.rosters.importing import forget_old_uploads
from ui import sweep

sweep.every(3600)(forget_old_uploads)
