-- Totals for every combination of three dimensions.
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
narrow = FOREACH views GENERATE action, seconds, time / 3600 AS hour, revenue;
cubed = CUBE narrow BY CUBE(action, seconds, hour);
result = FOREACH cubed GENERATE FLATTEN(group), COUNT_STAR(cube), MAX(cube.revenue);
STORE result INTO '$OUT/result';
