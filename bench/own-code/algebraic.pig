-- An Algebraic function of each group.
REGISTER '$UDFS/datafu-pig.jar';
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
result = FOREACH (GROUP views BY term) GENERATE group, datafu.pig.stats.VAR(views.seconds);
STORE result INTO '$OUT/result';
