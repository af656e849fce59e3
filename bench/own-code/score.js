score.outputSchema = "score:long";
function score(term, seconds) {
  return term.length * seconds;
}
