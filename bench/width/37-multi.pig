-- A folder for each day, written and then read.
REGISTER '$UDFS/piggybank.jar';
orders = LOAD '$IN/orders' AS (user:chararray, item:chararray, amount:int, day:int, price:double);
STORE orders INTO '$OUT-stored' USING org.apache.pig.piggybank.storage.MultiStorage('$OUT-stored', '3');
exec;
orders = LOAD '$OUT-stored' USING PigStorage() AS (user:chararray, item:chararray, amount:int, day:int, price:double);
result = FOREACH (GROUP orders BY item) GENERATE group, COUNT(orders), SUM(orders.amount), MAX(orders.price);
STORE result INTO '$OUT/result';
