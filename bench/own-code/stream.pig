-- A command that is fed every row.
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
narrow = FOREACH views GENERATE user, term, seconds;
result = STREAM narrow THROUGH `tr a-z A-Z`;
STORE result INTO '$OUT/result';
