require 'pigudf'

class Scores < PigUdf
  outputSchema "score:long"
  def score(term, seconds)
    term.length * seconds
  end
end
