-- A Java function on every row.
REGISTER '$UDFS/piggybank.jar';
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
result = FOREACH views GENERATE org.apache.pig.piggybank.evaluation.string.Reverse(term), seconds;
STORE result INTO '$OUT/result';
