"""Scores, derived from the record in exact arithmetic."""
