// Pig Latin as of Apache Pig 0.18, one statement at a time. Shell commands (DUMP, SET, REGISTER, fs, ...) are
// lines of words and not of tokens, so CommandReader takes those before this grammar is asked.
grammar PigLatin;

options { caseInsensitive = true; }

@lexer::members {
    /** Pig's lexer takes a keyword that touches a colon for a name, as in `desc:chararray`. */
    @Override
    public Token emit() {
        if (_input.LA(1) == ':' && _type != GROUP && _type != NULL && _type != TRUE && _type != FALSE && _type != END
                && getText().matches("[a-zA-Z]+")) {
            _type = IDENTIFIER;
        }
        return super.emit();
    }
}

statement
    : DEFINE name '(' (parameters+=name (',' parameters+=name)*)? ')'
          RETURNS (VOID | results+=name (',' results+=name)*) macroBody                # macroDefinition
    | DEFINE name COMMAND commandClause* ';'                                           # commandDefinition
    | DEFINE name function ';'                                                         # functionDefinition
    | IMPORT STRING ';'                                                                # importMacros
    | SPLIT relation INTO branch (',' branch)* (',' branch | ',' otherwise) ';'        # split
    | ASSERT relation BY expression (',' STRING)? ';'                                  # assertion
    | (results+=name (',' results+=name)* '=')? macro=name
          '(' (macroArgument (',' macroArgument)*)? ')' ';'                            # macroCall
    | target? store parallel? ';'                                                      # storeStatement
    | target? blockForeach                                                             # blockAssignment
    | target? operator parallel? ';'                                                   # assignment
    | target relation ';'                                                              # aliasing
    ;

target : name '=' | '=>' ;
parallel : PARALLEL INTEGER ;
branch : name IF expression ;
otherwise : name OTHERWISE ALL? ;
store : STORE relation INTO STRING (USING function)? ;
load : LOAD STRING (USING function)? asClause? ;

macroBody : '{' (macroBody | ~('{' | '}'))* '}' ;
macroArgument : name | '-'? number | STRING | POSITION ;

commandClause
    : kind=(SHIP | CACHE) '(' (STRING (',' STRING)*)? ')'                              # filesClause
    | kind=(INPUT | OUTPUT) '(' endpoint (',' endpoint)* ')'                           # endpointsClause
    | STDERR '(' (STRING (LIMIT INTEGER)?)? ')'                                        # errorsClause
    ;
endpoint : (STDIN | STDOUT | STRING) (USING function)? ;

relation
    : name                                                                             # namedRelation
    | '@'                                                                              # previousRelation
    | '(' (operator | blockForeach) parallel? ')'                                      # inlineRelation
    ;

operator
    : load                                                                             # loadOperator
    | FILTER relation BY expression                                                    # filter
    | FOREACH relation generate                                                        # foreach
    | (GROUP | COGROUP) groupInput (',' groupInput)* (USING STRING)? partitioner?      # group
    | CUBE relation BY dimensions (',' dimensions)*                                    # cube
    | JOIN joinInput (side=(LEFT | RIGHT | FULL) OUTER? ',' joinInput | (',' joinInput)+)
          (USING STRING)? partitioner?                                                 # join
    | CROSS relation (',' relation)* partitioner?                                      # cross
    | UNION ONSCHEMA? relation (',' relation)*                                         # union
    | DISTINCT relation partitioner?                                                   # distinct
    | ORDER relation BY sortKeys (USING function)?                                     # order
    | RANK relation (BY sortKeys DENSE?)?                                              # rank
    | LIMIT relation expression                                                        # limit
    | SAMPLE relation expression                                                       # sample
    | STREAM relation THROUGH (COMMAND | name) asClause?                               # stream
    | MAPREDUCE jar=STRING ('(' files+=STRING (',' files+=STRING)* ')')?
          store load COMMAND?                                                          # nativeJob
    ;

groupInput : relation (BY argument | ALL | ANY) (INNER | OUTER)? ;
joinInput : relation BY argument ;
dimensions : kind=(CUBE | ROLLUP) '(' argument (',' argument)* ')' ;
partitioner : PARTITION BY functionName ;
sortKeys : sortKey (',' sortKey)* ;
sortKey : ('*' | range | column) direction=(ASC | DESC)? | '(' column direction=(ASC | DESC)? ')' ;

blockForeach : FOREACH relation '{' (nestedStatement ';')* generate ';' '}' ;
generate : GENERATE item (',' item)* ;
item : (FLATTEN '(' expression ')' | argument) asClause? ;
nestedStatement : name '=' nestedOperator ;
nestedOperator
    : FILTER nestedInput BY expression                                                 # nestedFilter
    | ORDER nestedInput BY sortKeys (USING function)?                                  # nestedOrder
    | DISTINCT nestedInput                                                             # nestedDistinct
    | LIMIT nestedInput expression                                                     # nestedLimit
    | CROSS nestedInput (',' nestedInput)*                                             # nestedCross
    | FOREACH nestedInput generate                                                     # nestedForeach
    | expression                                                                       # nestedExpression
    ;
nestedInput : column ('.' columns)? ;

function : functionName ('(' (functionArgument (',' functionArgument)*)? ')')? ;
functionArgument : STRING | MULTILINE_STRING ;
functionName : word (('.' | '$') word)* ;

asClause : AS (namedField | '(' fields? ')') ;
fields : field (',' field)* ;
field : namedField | type ;
namedField : name (':' type)? | GROUP ':' type | simpleType ;
type
    : simpleType                                                                       # scalarType
    | tupleType                                                                        # tupleTypeAlternative
    | BAG? '{' (((name | NULL) ':')? tupleType | NULL ':')? '}'                        # bagType
    | mapType                                                                          # mapTypeAlternative
    ;
simpleType : BOOLEAN | INT | LONG | FLOAT | DOUBLE | DATETIME | BIGINTEGER | BIGDECIMAL | CHARARRAY | BYTEARRAY ;
tupleType : TUPLE? '(' fields? ')' ;
mapType : MAP? '[' ((name ':')? type)? ']' ;
castType : simpleType | mapType | tupleCast | BAG '{' tupleCast? '}' ;
tupleCast : TUPLE '(' (castType (',' castType)*)? ')' ;

argument : '*' | range | expression ;
range : from=column '..' to=column? | '..' to=column ;
column : name | GROUP | POSITION ;
columns : column | '(' column (',' column)* ')' ;

// Conditions and values share one rule, which needs no look-ahead past a parenthesis. ExpressionBuilder tells
// them apart.
expression
    : '(' castType ')' expression                                                      # cast
    | '-' expression                                                                   # negation
    | left=expression op=('*' | '/' | '%') right=expression                            # binary
    | left=expression op=('+' | '-') right=expression                                  # binary
    | left=expression op=(EQ | NEQ | LT | LTE | GT | GTE | MATCHES) right=expression   # binary
    | expression IS NOT? NULL                                                          # nullTest
    | subject=expression IN '(' choices+=expression (',' choices+=expression)* ')'     # membership
    | NOT expression                                                                   # not
    | left=expression op=AND right=expression                                          # binary
    | left=expression op=OR right=expression                                           # binary
    | primary projection*                                                              # projected
    ;

primary
    : (number | STRING | NULL | TRUE | FALSE)                                          # literal
    | CASE subject=expression? (WHEN tests+=expression THEN values+=expression)+
          (ELSE fallback=expression)? END                                              # caseExpression
    | INVOKE ('&' | '(' receiver=argument ')') functionName '(' arguments? ')'         # invocation
    | functionName '(' arguments? ')'                                                  # call
    | column                                                                           # columnReference
    | '(' arguments? ('?' whenTrue=expression ':' whenFalse=expression)? ')'           # parenthesised
    | '{' arguments? '}'                                                               # bagConstructor
    | '[' entry (',' entry)* ']'                                                       # mapConstant
    | '[' arguments? ']'                                                               # mapConstructor
    ;
arguments : argument (',' argument)* ;
entry : STRING '#' expression ;
projection : '.' columns | '#' (STRING | NULL) ;
number : INTEGER | LONG_NUMBER | FLOAT_NUMBER | DOUBLE_NUMBER | BIGINTEGER_NUMBER | BIGDECIMAL_NUMBER ;

name : IDENTIFIER | RANK | CUBE | IN | WHEN | THEN | ELSE | END | ANY ;

// Any part of a Java class name.
word
    : name | ALL | AND | AS | ASC | ASSERT | BAG | BIGDECIMAL | BIGINTEGER | BY | BYTEARRAY | CACHE | CHARARRAY
    | COGROUP | CROSS | DATETIME | DEFINE | DESC | DISTINCT | DOUBLE | EQ | FALSE | FILTER | FLATTEN | FLOAT | FOREACH
    | FULL | GENERATE | GROUP | GT | GTE | IF | IMPORT | INNER | INPUT | INT | INTO | IS | JOIN | LEFT | LIMIT | LOAD
    | LONG | LT | LTE | MAP | MAPREDUCE | MATCHES | NEQ | NOT | NULL | OR | ORDER | OUTER | OUTPUT | PARALLEL
    | PARTITION | RETURNS | RIGHT | ROLLUP | SAMPLE | SHIP | SPLIT | STDERR | STDIN | STDOUT | STORE | STREAM
    | THROUGH | TRUE | TUPLE | UNION | USING
    ;

ALL : 'ALL' ;
AND : 'AND' ;
ANY : 'ANY' ;
AS : 'AS' ;
ASC : 'ASC' ;
ASSERT : 'ASSERT' ;
BAG : 'BAG' ;
BIGDECIMAL : 'BIGDECIMAL' ;
BIGINTEGER : 'BIGINTEGER' ;
BOOLEAN : 'BOOLEAN' ;
BY : 'BY' ;
BYTEARRAY : 'BYTEARRAY' ;
CACHE : 'CACHE' ;
CASE : 'CASE' ;
CHARARRAY : 'CHARARRAY' ;
COGROUP : 'COGROUP' ;
CROSS : 'CROSS' ;
CUBE : 'CUBE' ;
DATETIME : 'DATETIME' ;
DEFINE : 'DEFINE' ;
DENSE : 'DENSE' ;
DESC : 'DESC' ;
DISTINCT : 'DISTINCT' ;
DOUBLE : 'DOUBLE' ;
ELSE : 'ELSE' ;
END : 'END' ;
FALSE : 'FALSE' ;
FILTER : 'FILTER' ;
FLATTEN : 'FLATTEN' ;
FLOAT : 'FLOAT' ;
FOREACH : 'FOREACH' ;
FULL : 'FULL' ;
GENERATE : 'GENERATE' ;
GROUP : 'GROUP' ;
IF : 'IF' ;
IMPORT : 'IMPORT' ;
IN : 'IN' ;
INNER : 'INNER' ;
INPUT : 'INPUT' ;
INT : 'INT' ;
INTO : 'INTO' ;
INVOKE : 'INVOKE' ;
IS : 'IS' ;
JOIN : 'JOIN' ;
LEFT : 'LEFT' ;
LIMIT : 'LIMIT' ;
LOAD : 'LOAD' ;
LONG : 'LONG' ;
MAP : 'MAP' ;
MATCHES : 'MATCHES' ;
NOT : 'NOT' ;
NULL : 'NULL' ;
ONSCHEMA : 'ONSCHEMA' ;
OR : 'OR' ;
ORDER : 'ORDER' ;
OTHERWISE : 'OTHERWISE' ;
OUTER : 'OUTER' ;
OUTPUT : 'OUTPUT' ;
PARALLEL : 'PARALLEL' ;
PARTITION : 'PARTITION' ;
RANK : 'RANK' ;
RETURNS : 'RETURNS' ;
RIGHT : 'RIGHT' ;
ROLLUP : 'ROLLUP' ;
SAMPLE : 'SAMPLE' ;
SHIP : 'SHIP' ;
SPLIT : 'SPLIT' ;
STDERR : 'STDERR' ;
STDIN : 'STDIN' ;
STDOUT : 'STDOUT' ;
STORE : 'STORE' ;
STREAM : 'STREAM' ;
THEN : 'THEN' ;
THROUGH : 'THROUGH' ;
TRUE : 'TRUE' ;
TUPLE : 'TUPLE' ;
UNION : 'UNION' ;
USING : 'USING' ;
VOID : 'VOID' ;
WHEN : 'WHEN' ;
MAPREDUCE : 'MAPREDUCE' | 'NATIVE' ;

EQ : '==' | 'EQ' ;
NEQ : '!=' | 'NEQ' ;
LT : '<' | 'LT' ;
LTE : '<=' | 'LTE' ;
GT : '>' | 'GT' ;
GTE : '>=' | 'GTE' ;
STAR : '*' ;
SLASH : '/' ;
PERCENT : '%' ;
PLUS : '+' ;
MINUS : '-' ;
ASSIGN : '=' ;
SEMICOLON : ';' ;

IDENTIFIER : ID ('::' ID)* ;
POSITION : '$' DIGITS ;
INTEGER : DIGITS ;
LONG_NUMBER : DIGITS 'L' ;
BIGINTEGER_NUMBER : DIGITS 'BI' ;
DOUBLE_NUMBER : DECIMAL ;
FLOAT_NUMBER : DECIMAL 'F' ;
BIGDECIMAL_NUMBER : DECIMAL 'BD' ;
// Any escape is lexed, so that a bad one is reported as such.
STRING : '\'' (~['\\\r\n] | '\\' ~[\r\n])* '\'' ;
MULTILINE_STRING : '\'' (~['\\] | '\\' .)* '\'' ;
COMMAND : '`' ~'`'* '`' ;

SPACE : [ \t\r\n\f]+ -> skip ;
LINE_COMMENT : '--' ~[\r\n]* -> skip ;
BLOCK_COMMENT : '/*' .*? '*/' -> skip ;
UNEXPECTED : . ;

fragment ID : [A-Z] [A-Z0-9_]* ;
fragment DIGITS : [0-9]+ ;
fragment DECIMAL : (DIGITS ('.' DIGITS)? | '.' DIGITS) ('E' [+-]? DIGITS)? ;
