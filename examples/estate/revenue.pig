-- A day's revenue in each region.
IMPORT 'totals.macro';
sales = LOAD 'out/clean/$DAY' AS (id:int, customer:chararray, item:chararray, amount:double);
customers = LOAD 'data/customers.csv' USING PigStorage(',') AS (name:chararray, region:chararray);
placed = JOIN sales BY customer, customers BY name;
revenue = total_by(placed, region);
rmf out/revenue/$DAY
STORE revenue INTO 'out/revenue/$DAY';
