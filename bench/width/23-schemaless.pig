-- No schema and no types: fields by position, and whole rows stored.
views = LOAD '$IN/views';
late = FILTER views BY $5 > 80000 AND $0 IS NOT NULL;
STORE late INTO '$OUT/late';
result = FOREACH (GROUP views BY $2) GENERATE group, SUM(views.$6), COUNT(views);
STORE result INTO '$OUT/result';
