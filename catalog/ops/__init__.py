"""Ops: those that a model file uses, and those that a backend has."""
