-- The launcher runs this once after a build, to archive the classes that most scripts load.
visits = LOAD '$IN' AS (name:chararray, pages:int, paid, tags:map[]);
people = LOAD '$IN';
joined = JOIN visits BY name LEFT, (FOREACH people GENERATE $0 AS person) BY person;
totals = FOREACH (GROUP joined BY name) {
    kinds = DISTINCT joined.pages;
    GENERATE group, COUNT(kinds) AS kinds, SUM(joined.paid), MAX(joined.name);
};
sorted = ORDER totals BY kinds DESC;
STORE sorted INTO '$OUT/totals';

best = FOREACH (GROUP visits BY name) {
    by_pages = ORDER visits BY pages DESC;
    first = LIMIT by_pages 1;
    GENERATE FLATTEN(first);
};
words = FOREACH best GENERATE FLATTEN(TOKENIZE(LOWER(name))) AS word, tags#'a';
both = DISTINCT (UNION (FILTER words BY word MATCHES '.*'), (FOREACH visits GENERATE name, paid));
called = FOREACH (GROUP visits BY INVOKE(name)trim()) GENERATE INVOKE&java.lang.Math.abs(COUNT(visits));
STORE called INTO '$OUT/called';
top = LIMIT (ORDER both BY word) 10;
DUMP top;
