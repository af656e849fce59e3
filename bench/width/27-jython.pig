-- A Jython function on every row, and a sum of its results.
REGISTER '$HERE/../own-code/jython_score.py' USING jython AS f;
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
named = FILTER views BY term IS NOT NULL;
scored = FOREACH named GENERATE time, f.score(term, seconds) AS score;
result = FOREACH (GROUP scored BY time) GENERATE group, COUNT(scored), MAX(scored.score);
STORE result INTO '$OUT/result';
