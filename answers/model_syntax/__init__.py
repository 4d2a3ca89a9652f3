"""Reads a model written for lme4, nlme, Stata or statsmodels, and compares two of them as models."""
