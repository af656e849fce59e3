@outputSchema("decade:chararray")
def decade(year):
    return str(year // 10 * 10) + "s"
