from pig_util import outputSchema


@outputSchema("score:long")
def score(term, seconds):
    return len(term) * seconds
