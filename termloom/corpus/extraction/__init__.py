"""Candidate terms from documents."""
