-- Hours and miles for each driver, from two files with header rows and no schemas.
%default DATA 'examples/truck-drivers'

-- A header row drops out because its first field is no number, and so compares as null.
drivers = FILTER (LOAD '$DATA/drivers.csv' USING PigStorage(',')) BY $0 > 0;
weeks   = FILTER (LOAD '$DATA/timesheet.csv' USING PigStorage(',')) BY $0 > 0;

names  = FOREACH drivers GENERATE $0 AS id, $1 AS name;
totals = FOREACH (GROUP weeks BY $0) GENERATE group AS id, SUM(weeks.$2) AS hours, SUM(weeks.$3) AS miles;
report = FOREACH (JOIN totals BY id, names BY id) GENERATE totals::id, name, hours, miles;
sorted = ORDER report BY miles DESC;
DUMP sorted;
