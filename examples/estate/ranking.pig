revenue = LOAD 'out/revenue/*' AS (region:chararray, amount:double);
ranked = ORDER revenue BY revenues DESC;
best = LIMIT ranked 3;
DUMP best;
