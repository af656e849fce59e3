-- Every row's rank by two keys.
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
narrow = FOREACH views GENERATE revenue, time, ip;
result = RANK narrow BY revenue DESC, time;
STORE result INTO '$OUT/result';
