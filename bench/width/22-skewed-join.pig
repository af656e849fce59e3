-- A join in which a few keys have many of the rows.
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
users = LOAD '$IN/users' AS (name:chararray, phone:chararray, city:chararray, state:chararray);
paid = FOREACH views GENERATE user, time;
joined = JOIN paid BY user, users BY name USING 'skewed';
result = FOREACH joined GENERATE time, city, state;
STORE result INTO '$OUT/result';
