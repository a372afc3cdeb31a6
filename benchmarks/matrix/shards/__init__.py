"""Cutting a matrix into parts that take about equally long.

`splitting` is `--shard I/N`: it weighs the runs (`weights`) and deals them out (`balancing`).
`lanes` is `--job`: it first sorts the runs by the machines that can take them.
"""
