-- A command that is fed every row.
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
narrow = FOREACH views GENERATE term, seconds;
loud = STREAM narrow THROUGH `tr a-z A-Z` AS (term:chararray, seconds:int);
result = FOREACH (GROUP loud BY term) GENERATE group, SUM(loud.seconds);
STORE result INTO '$OUT/result';
