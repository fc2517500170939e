"""Exact counts and uniform samples, by a frontier that sweeps the board. It uses no solver."""
