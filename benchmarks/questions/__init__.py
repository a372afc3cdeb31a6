"""Answers to single questions: why is this cell empty, what is this ID, which backend fits."""
