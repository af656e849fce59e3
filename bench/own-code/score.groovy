import org.apache.pig.builtin.OutputSchema

class Scores {
  @OutputSchema("score:long")
  static long score(term, seconds) { term.size() * seconds }
}
