-- Two thousand small files.
orders = LOAD '$IN/orders-small' AS (user:chararray, item:chararray, amount:int, day:int, price:double);
result = FOREACH (GROUP orders BY item) GENERATE group, COUNT(orders), SUM(orders.amount), MAX(orders.price);
STORE result INTO '$OUT/result';
