-- The statements that most scripts use, to load their classes.
visits = LOAD 'file://$DIR/warm-up.txt' AS (name:chararray, pages:int, paid, tags:map[]);
people = LOAD 'file://$DIR/warm-up.txt';
joined = JOIN visits BY name LEFT, (FOREACH people GENERATE $0 AS person) BY person;
totals = FOREACH (GROUP joined BY name) {
    kinds = DISTINCT joined.pages;
    GENERATE group, COUNT(kinds) AS kinds, SUM(joined.paid), MAX(joined.name);
};
sorted = ORDER totals BY kinds DESC;
STORE sorted INTO 'file://$DIR/totals';

best = FOREACH (GROUP visits BY name) {
    by_pages = ORDER visits BY pages DESC;
    first = LIMIT by_pages 1;
    GENERATE FLATTEN(first);
};
words = FOREACH best GENERATE FLATTEN(TOKENIZE(LOWER(name))) AS word, tags#'a';
both = DISTINCT (UNION (FILTER words BY word MATCHES '.*'), (FOREACH visits GENERATE name, paid));
called = FOREACH (GROUP visits BY INVOKE(name)trim()) GENERATE INVOKE&java.lang.Math.abs(COUNT(visits));
STORE called INTO 'file://$DIR/called';
top = LIMIT (ORDER both BY word) 10;
DUMP top;
