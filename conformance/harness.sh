# shellcheck shell=bash
# Runs a class of the tests with the built jar and the embedded Spark, in an empty folder. The caller sets $root.
# $HARNESS_CLASSPATH goes before the jar, and $HARNESS_OPTIONS to the JVM.
run_harness() {
  local tests=${root:?}/conformance/target/test-classes opens
  [[ -f $root/embedded-spark/target/classpath && -d $tests ]] || mvn -B -q -f "$root/pom.xml" package -DskipTests
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  mkdir -p "$scratch/target/work"
  cd "$scratch/target/work" || exit
  opens=$(printf -- '--add-opens=java.base/%s=ALL-UNNAMED ' java.io java.lang java.lang.invoke java.net java.nio java.util sun.nio.ch sun.util.calendar)
  # shellcheck disable=SC2086
  java $opens -Xmx3g -XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m -Duser.timezone=UTC -Dfile.encoding=UTF-8 \
    "-Djava.io.tmpdir=$scratch" "-Dproject.root=$root" ${HARNESS_OPTIONS:-} \
    -cp "${HARNESS_CLASSPATH:+$HARNESS_CLASSPATH:}$tests:$root/submit/target/pig-on-spark.jar:$(<"$root/conformance/target/classpath"):$(<"$root/embedded-spark/target/classpath")" "$@"
}
