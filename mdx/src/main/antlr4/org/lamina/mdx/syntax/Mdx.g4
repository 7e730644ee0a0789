grammar Mdx;

options { caseInsensitive = true; }

statement
    : command ';'? EOF
    ;

formula
    : aliased EOF
    ;

command
    : query                                                                             # queryCommand
    | DRILLTHROUGH (MAXROWS maxRows=NUMBER)? (FIRSTROWSET rowset=NUMBER)?
        (query | '(' query ')') (RETURN expression (',' expression)*)?                  # drillThrough
    | CREATE SESSION? definition+                                                       # create
    | DROP SESSION? kind=(MEMBER | SET) path (',' path)*                                # drop
    | REFRESH CUBE name                                                                 # refresh
    | ((CREATE | DROP) SESSION? (CUBE | CELL | WORD) | WORD) ~';'*                      # otherCommand
    ;

query
    : (WITH definition+)? select (CELL? PROPERTIES name (',' name)*)?
    ;

definition
    : CALCULATED? HIDDEN_WORD? MEMBER path AS expression (',' assignment)*              # memberDefinition
    | (DYNAMIC | STATIC)? HIDDEN_WORD? SET path AS expression (',' assignment)*         # setDefinition
    | CELL WORD                                                                         # cellDefinition
    ;

assignment
    : name '=' expression
    ;

select
    : SELECT (axis (',' axis)*)? FROM (name | '(' select ')')? (WHERE aliased)?
    ;

axis
    : (NON EMPTY)? aliased (HAVING expression)? (DIMENSION? PROPERTIES property (',' property)*)? ON axisName
    ;

axisName
    : NUMBER
    | WORD ('(' NUMBER ')')?
    ;

// Excel leaves out the dot in [Store].[Store City]KEY0.
property
    : path WORD?
    ;

path
    : name ('.' segment)*
    ;

aliased
    : expression (AS name)?
    ;

expression
    : primary                                                                           # primaryExpression
    | expression '.' segment arguments?                                                 # dotted
    | expression operator=':' expression                                                # infix
    | expression operator='^' expression                                                # infix
    | operator=('-' | '+') expression                                                   # prefix
    | expression operator=('*' | '/') expression                                        # infix
    | expression operator=('+' | '-' | '||') expression                                 # infix
    | operator=EXISTING expression                                                      # prefix
    | expression IS EMPTY                                                               # isEmpty
    | expression (operator=('=' | '<>' | '<' | '<=' | '>' | '>=' | IS)
        | NOT? operator=(IN | MATCHES)) expression                                      # infix
    | operator=NOT expression                                                           # prefix
    | expression operator=AND expression                                                # infix
    | expression operator=(OR | XOR) expression                                         # infix
    ;

primary
    : NUMBER                                                                            # number
    | (STRING | QUOTED)                                                                 # string
    | NULL                                                                              # nullLiteral
    | '@' name                                                                          # parameter
    | (WORD '!')? name arguments?                                                       # named
    | '(' aliased (',' aliased)* ')'                                                    # parentheses
    | '{' (aliased (',' aliased)*)? '}'                                                 # braces
    | CASE subject=expression? (WHEN tests+=expression THEN results+=expression)+
        (ELSE otherwise=expression)? END                                                # caseExpression
    ;

arguments
    : '(' argument (',' argument)* ')'
    ;

argument
    : aliased?
    ;

segment
    : name
    | DIMENSION | PROPERTIES | OR | IN | ON
    | ('&' key)+
    ;

key
    : BRACKETED | WORD | NUMBER
    ;

name
    : BRACKETED | WORD
    | CALCULATED | CREATE | CUBE | DROP | DYNAMIC | FIRSTROWSET | HIDDEN_WORD | MAXROWS | REFRESH | SESSION | STATIC
    ;

AND: 'and';
AS: 'as';
CALCULATED: 'calculated';
CASE: 'case';
CELL: 'cell';
CREATE: 'create';
CUBE: 'cube';
DIMENSION: 'dimension';
DRILLTHROUGH: 'drillthrough';
DROP: 'drop';
DYNAMIC: 'dynamic';
ELSE: 'else';
EMPTY: 'empty';
END: 'end';
EXISTING: 'existing';
FIRSTROWSET: 'firstrowset';
FROM: 'from';
HAVING: 'having';
HIDDEN_WORD: 'hidden';
IN: 'in';
IS: 'is';
MATCHES: 'matches';
MAXROWS: 'maxrows';
MEMBER: 'member';
NON: 'non';
NOT: 'not';
NULL: 'null';
ON: 'on';
OR: 'or';
PROPERTIES: 'properties';
REFRESH: 'refresh';
RETURN: 'return';
SELECT: 'select';
SESSION: 'session';
SET: 'set';
STATIC: 'static';
THEN: 'then';
WHEN: 'when';
WHERE: 'where';
WITH: 'with';
XOR: 'xor';

NUMBER: (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ('e' [+-]? DIGIT+)?;
WORD: LETTER (LETTER | DIGIT)*;
BRACKETED: '[' (~']' | ']]')* ']';
STRING: '"' (~'"' | '""')* '"';
QUOTED: '\'' (~'\'' | '\'\'')* '\'';

LINE_COMMENT: ('--' | '//') ~[\r\n]* -> skip;
BLOCK_COMMENT: '/*' .*? '*/' -> skip;
SPACE: [ \t\r\n\f\u00A0\uFEFF]+ -> skip;

// Left for the parser to refuse, so that every syntax error is reported in one way.
UNEXPECTED: .;

fragment DIGIT: [0-9];
fragment LETTER options { caseInsensitive = false; }: [a-zA-Z_$\u00C0-\uFEFE\u{10000}-\u{10FFFF}];
