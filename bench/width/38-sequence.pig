-- A sequence file, which no storer of Pig's writes.
REGISTER '$UDFS/piggybank.jar';
pairs = LOAD '$IN/pairs.seq' USING org.apache.pig.piggybank.storage.SequenceFileLoader() AS (item:chararray, amount:int);
result = FOREACH (GROUP pairs BY item) GENERATE group, COUNT(pairs), SUM(pairs.amount);
STORE result INTO '$OUT/result';
