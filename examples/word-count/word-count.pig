-- The five commonest words of a text.
%default DATA 'examples/word-count'

lines  = LOAD '$DATA/rhyme.txt' USING TextLoader() AS (line:chararray);
words  = FOREACH lines GENERATE FLATTEN(TOKENIZE(LOWER(line))) AS word;
counts = FOREACH (GROUP words BY word) GENERATE group AS word, COUNT(words) AS n;
top    = LIMIT (ORDER counts BY n DESC, word) 5;
DUMP top;
