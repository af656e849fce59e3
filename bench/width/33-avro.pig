-- Avro, written and then read.
orders = LOAD '$IN/orders' AS (user:chararray, item:chararray, amount:int, day:int, price:double);
STORE orders INTO '$OUT-stored' USING AvroStorage();
exec;
orders = LOAD '$OUT-stored' USING AvroStorage();
result = FOREACH (GROUP orders BY item) GENERATE group, COUNT(orders), SUM(orders.amount), MAX(orders.price);
STORE result INTO '$OUT/result';
