"""Synonym files: what is known of each label, the rules that follow, and their syntax."""
