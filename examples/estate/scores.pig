REGISTER /opt/shop/lib/scoring.jar;
sales = LOAD 'out/clean/*' AS (id:int, customer:chararray, item:chararray, amount:double);
scores = FOREACH (GROUP sales BY customer) GENERATE group, com.example.shop.Loyalty(sales) AS score;
STORE scores INTO '$OUT';
