-- ORC, written and then read.
orders = LOAD '$IN/orders' AS (user:chararray, item:chararray, amount:int, day:int, price:double);
STORE orders INTO '$OUT-stored' USING OrcStorage();
exec;
orders = LOAD '$OUT-stored' USING OrcStorage();
result = FOREACH (GROUP orders BY item) GENERATE group, COUNT(orders), SUM(orders.amount), MAX(orders.price);
STORE result INTO '$OUT/result';
