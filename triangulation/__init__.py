"""The types and the decision: admit, compare, judge. Private to Trigpoint."""
