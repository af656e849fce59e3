%default DATA 'examples/own-code'
REGISTER udfs.jar;
REGISTER '$DATA/years.py' USING jython AS py;
DEFINE shout `sh shout.sh` SHIP('$DATA/shout.sh');

people = LOAD '$DATA/people.txt' AS (name:chararray, born:int);
short  = FOREACH people GENERATE Initials(name), py.decade(born);
loud   = STREAM short THROUGH shout;
DUMP loud;
