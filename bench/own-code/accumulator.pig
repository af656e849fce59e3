-- An Accumulator of each group.
REGISTER '$UDFS/datafu-pig.jar';
DEFINE CountEach datafu.pig.bags.CountEach('flatten');
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
result = FOREACH (GROUP views BY term) GENERATE group, FLATTEN(CountEach(views.action));
STORE result INTO '$OUT/result';
