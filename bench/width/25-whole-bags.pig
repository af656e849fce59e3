-- Built-ins that take a whole bag.
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
narrow = FOREACH views GENERATE time, seconds, ip;
result = FOREACH (GROUP narrow BY time) {
  sorted = ORDER narrow BY seconds;
  GENERATE group, BagToString(sorted.seconds, '|'), SIZE(BagToTuple(narrow)), SIZE(SUBTRACT(narrow.seconds, {(1), (2)})),
      TOP(3, 0, narrow.ip);
};
STORE result INTO '$OUT/result';
