-- A javascript function on every row.
REGISTER '$HERE/score.js' USING javascript AS f;
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
named = FILTER views BY term IS NOT NULL AND seconds IS NOT NULL;
result = FOREACH named GENERATE f.score(term, seconds);
STORE result INTO '$OUT/result';
