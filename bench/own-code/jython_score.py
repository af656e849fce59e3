@outputSchema("score:long")
def score(term, seconds):
    return len(term) * seconds
