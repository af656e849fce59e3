-- The common functions of text and of datetimes.
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
named = FILTER views BY user IS NOT NULL AND term IS NOT NULL;
timed = FOREACH named GENERATE user, term, AddDuration(ToDate(ip * 60000L + time), 'P1D') AS seen;
result = FOREACH timed GENERATE CONCAT(UPPER(SUBSTRING(user, 0, 4)), '-', TRIM(term)), REPLACE(term, '[aeiou]', '_'),
    INDEXOF(user, 'a', 0), SIZE(STRSPLIT(user, 'e')), ToString(seen, 'yyyy-MM-dd HH:mm'), GetWeek(seen);
STORE result INTO '$OUT/result';
