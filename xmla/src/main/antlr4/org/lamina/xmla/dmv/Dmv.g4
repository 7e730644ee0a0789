grammar Dmv;

options { caseInsensitive = true; }

query
    : SELECT DISTINCT? (TOP top=NUMBER)? ('*' | column (',' column)*) FROM source
        (WHERE condition)? (ORDER BY order (',' order)*)? ';'? EOF
    ;

column
    : original=name (AS alias=name)?
    ;

source
    : SYSTEM '.' name
    | SYSTEMRESTRICTSCHEMA '(' SYSTEM '.' name (',' restriction)* ')'
    ;

restriction
    : name '=' value
    ;

order
    : name (ASC | DESC)?
    ;

condition
    : '(' condition ')'                                                     # parentheses
    | name (operator=('=' | '<>' | '<' | '<=' | '>' | '>=') value)?         # comparison
    | NOT condition                                                         # not
    | condition AND condition                                               # and
    | condition OR condition                                                # or
    ;

value
    : STRING | NUMBER | TRUE | FALSE | '@' name
    ;

name
    : BRACKETED | WORD
    ;

AND: 'and';
AS: 'as';
ASC: 'asc';
BY: 'by';
DESC: 'desc';
DISTINCT: 'distinct';
FALSE: 'false';
FROM: 'from';
NOT: 'not';
OR: 'or';
ORDER: 'order';
SELECT: 'select';
SYSTEM: '$system' | '[$system]';
SYSTEMRESTRICTSCHEMA: 'systemrestrictschema';
TOP: 'top';
TRUE: 'true';
WHERE: 'where';

NUMBER: '-'? [0-9]+ ('.' [0-9]+)?;
WORD: [a-z_] [a-z_0-9]*;
BRACKETED: '[' (~']' | ']]')* ']';
STRING: '\'' (~'\'' | '\'\'')* '\'' | '"' (~'"' | '""')* '"';

LINE_COMMENT: ('--' | '//') ~[\r\n]* -> skip;
BLOCK_COMMENT: '/*' .*? '*/' -> skip;
SPACE: [ \t\r\n\f\u00A0\uFEFF]+ -> skip;

// Lets MDX be read far enough to tell that it is not such a query.
UNEXPECTED: .;
