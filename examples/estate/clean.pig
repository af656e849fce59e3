-- Drops the orders that have no quantity, and prices the others.
orders = LOAD 'data/orders/$DAY.csv' USING PigStorage(',')
    AS (id:int, customer:chararray, item:chararray, quantity:int, price:double);
whole = FILTER orders BY quantity IS NOT NULL;
priced = FOREACH whole GENERATE id, customer, item, quantity * price AS amount;
rmf out/clean/$DAY
STORE priced INTO 'out/clean/$DAY';
