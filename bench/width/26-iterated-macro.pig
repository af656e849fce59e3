-- Five rounds of PageRank.
DEFINE spread(ranks, links) RETURNS next {
  joined = JOIN $links BY source, $ranks BY page;
  $next = FOREACH (GROUP joined BY target) GENERATE group AS page, 0.15 + 0.85 * SUM(joined.score) / COUNT(joined) AS score;
};
views = LOAD '$IN/views' AS (user:chararray, action:int, seconds:int, term:chararray, ip:long, time:long, revenue:double, info, links);
early = FILTER views BY time < 20000;
links = FOREACH early GENERATE ip AS source, time * 7 + seconds AS target;
r0 = FOREACH (GROUP links BY source) GENERATE group AS page, (double)COUNT(links) AS score;
r1 = spread(r0, links);
r2 = spread(r1, links);
r3 = spread(r2, links);
r4 = spread(r3, links);
result = spread(r4, links);
STORE result INTO '$OUT/result';
