-- Each shop's total and its best two sales, from a file with a schema.
%default DATA 'examples/sales-by-shop'

sales = LOAD '$DATA/sales.csv' USING PigStorage(',') AS (shop:chararray, till:int, amount:int);
shops = FOREACH (GROUP sales BY shop) {
    by_amount = ORDER sales BY amount DESC;
    best = LIMIT by_amount 2;
    GENERATE group AS shop, SUM(sales.amount) AS total, best.amount AS best;
};
sorted = ORDER shops BY total DESC;
DESCRIBE sorted;
DUMP sorted;
