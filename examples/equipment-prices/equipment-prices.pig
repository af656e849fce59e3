-- The price of each machine that needed many repairs: a join of untyped files, saved with Windows line endings.
%default DATA 'examples/equipment-prices'
%default MIN_REPAIRS 6

machines = LOAD '$DATA/machines.csv' USING PigStorage(',') AS (id, model, repairs, department);
prices   = LOAD '$DATA/prices.csv' USING PigStorage(',') AS (model, price);
joined   = JOIN machines BY model, prices BY model;
costly   = FILTER joined BY repairs >= $MIN_REPAIRS;
report   = FOREACH costly GENERATE machines::model, department, (int)repairs, (long)price;
sorted   = ORDER report BY repairs DESC;
DUMP sorted;
