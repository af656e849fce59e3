-- A LoadFunc with a regular expression.
REGISTER '$UDFS/piggybank.jar';
views = LOAD '$IN/views' USING org.apache.pig.piggybank.storage.MyRegExLoader('^([^\\t]*)\\t(\\d+)\\t(\\d+)') AS (user:chararray, action:int, seconds:int);
result = FOREACH (GROUP views BY action) GENERATE group, SUM(views.seconds), MAX(views.user);
STORE result INTO '$OUT/result';
