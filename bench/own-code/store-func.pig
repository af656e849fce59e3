-- A StoreFunc.
REGISTER '$UDFS/piggybank.jar';
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
result = FOREACH views GENERATE term, seconds, time;
STORE result INTO '$OUT/result' USING org.apache.pig.piggybank.storage.FixedWidthStorer('-30, 31-40, 41-60');
