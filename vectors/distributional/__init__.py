"""Distributional similarity (Ferret, 2010).

tokens, phrases, counting, word_runs     text to numbers, and numbers to counts
weights, measures                        the paper's method
candidates, evidence, spelling, ranker   the default method
neighbours, search, metrics              the lists that both give, and how good they are
"""
