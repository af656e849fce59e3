-- Every user beside every one of a few others, filtered.
users = LOAD '$IN/users' AS (name:chararray, phone:chararray, city:chararray, state:chararray);
vips = LOAD '$IN/vips' AS (name:chararray, phone:chararray);
few = FILTER vips BY name < 'c';
places = FOREACH users GENERATE phone, state;
pairs = CROSS places, few;
close = FILTER pairs BY SUBSTRING(places::phone, 0, 1) == SUBSTRING(few::phone, 0, 1);
result = FOREACH (GROUP close BY (state, name)) GENERATE FLATTEN(group), COUNT_STAR(close);
STORE result INTO '$OUT/result';
