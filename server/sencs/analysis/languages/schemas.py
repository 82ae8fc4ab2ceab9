"""The languages that have named definitions and no graphs, as rules for the scanner."""

from sencs.analysis.scanning import Rule, Syntax

_BLOCK_COMMENT = rb"/\*(?s:.*?)(?:\*/|\Z)"
_QUOTED = rb'"(?:[^"\\\n]|\\.)*+"?'

PROTOBUF = Syntax(
    comment=rb"//.*|" + _BLOCK_COMMENT,
    string=_QUOTED + rb"|'(?:[^'\\\n]|\\.)*+'?",
    end=rb";|(?<=\})",
    rules={
        "file": (
            Rule("class", rb"(?:message|enum|service)\s++(?P<name>\w++)(?!\s*+=)", "file"),
            Rule("", rb"(?:oneof|extend)\s++[\w.]++(?!\s*+=)", "file"),
            Rule("function", rb"rpc\s++(?P<name>\w++)(?!\s*+=)"),
            Rule(
                "constant",
                rb"(?!option\b)(?:[\w.]++\s++|map\s*+<[^>]{1,200}+>\s*+){0,2}?"  # a field's type
                rb"(?P<name>\w++)\s*+=(?=\s*+-?\d)",
            ),
        )
    },
)

GRAPHQL = Syntax(
    # A string that ends its line, and is no value, describes what follows it.
    comment=rb'#.*|"""(?s:.*?)(?:"""|\Z)|(?<![=:] )%s(?=[ \t]*+\n)' % _QUOTED,
    string=_QUOTED,
    # A line ends a statement, unless it breaks off at an operator or the next line carries on.
    end=rb"(?=,)|(?<=\})|(?<=[^\s=|&:])[ \t]*+\n(?!\s*+(?:[@|&={(]|(?:implements|on)\s++\w))",
    rules={
        "file": (
            Rule(
                "class",
                rb"(?:extend\s++)?(?:type|interface|input|enum|union|scalar)\s++(?P<name>\w++)",
                "fields",
            ),
            Rule(
                "function",
                rb"(?:query|mutation|subscription|fragment|directive)\s++@?(?P<name>\w++)",
            ),
        ),
        "fields": (
            Rule("function", rb"(?P<name>\w++)(?=\s*+\()"),
            Rule("constant", rb"(?P<name>\w++)"),
        ),
    },
)

_LABEL = rb'[ \t]++"?(?P<%s>[\w.-]++)"?'
_NAME, _OWNER = _LABEL % b"name", _LABEL % b"owner"
_ATTRIBUTE = Rule("constant", rb"(?P<name>[\w-]++)[ \t]*+=")

TERRAFORM = Syntax(
    comment=rb"(?:#|//).*|" + _BLOCK_COMMENT,
    # A string may hold others in its ${...}, and a heredoc runs up to its word.
    string=(
        rb'"(?:\$\{[^}\n]{0,500}+\}|[^"\\\n]|\\.)*+"?'
        rb"|<<-?(?P<word>\w++)\n(?s:.*?)(?:(?m:^)[ \t]*+(?P=word)\b|\Z)"
    ),
    end=rb"\n",
    rules={
        "file": (
            Rule("constant", rb"(?:variable|output)%s" % _NAME, "description"),
            Rule("class", rb"[\w-]++(?:%s)?%s(?=[ \t]*+\{)" % (_OWNER, _NAME)),
            Rule("", rb"locals\b", "attributes"),
            _ATTRIBUTE,
        ),
        "attributes": (_ATTRIBUTE,),
        "description": (Rule("", rb"description[ \t]*+=[ \t]*+(?P<doc>%s)" % _QUOTED),),
    },
)

_CREATE = (
    rb"(?i:create\s++(?:or\s++(?:replace|alter)\s++)?"
    rb"(?:(?:algorithm|definer)\s*+=\s*+\S++\s++|(?:sql\s++security\s++\w++|constraint|editionable"
    rb"|external|foreign|global|local|materialized|recursive|temp|temporary|unlogged|virtual)\s++)*+"
    rb"(?:%s)\s++(?:if\s++not\s++exists\s++)?)"
    rb'(?:[\w"`\[\]-]++\.){0,3}'  # the database and the schema
    rb'[\["`]?(?P<name>(?<=[\["`])[^\]"`\n]{1,200}+|[\w$#\x80-\xff]++)[\]"`]?'
)
_ROUTINES = rb"function|procedure|proc|trigger|package(?:\s++body)?"
_NEXT_BATCH = rb"(?i:(?=\n(?:create|go|delimiter)\b|\n/[ \t]*+\n))"  # a semicolon is optional
# BEGIN ... END holds semicolons of its own, unless it is quoted as PostgreSQL's is.
_HAS_BLOCK = (
    rb"(?i:(?=(?:(?!\$\w*+\$|\ncreate\b)[^;]){0,2000}?\b(?:begin|declare|is|as(?!\s++['$]))\s))"
)
_BLOCK_END = rb"(?i:(?:\n|; ?)end\b(?![ \t]++(?:if|loop|case|while|repeat|try|catch)\b)[ \t\w]*+;?)"
_CODE_OPENER = rb"(?i:\b(?:as|is|begin)\b)"

SQL = Syntax(
    comment=rb"--.*|#[ \t].*|" + _BLOCK_COMMENT,
    string=(
        rb"'\\'(?!')|'(?:[^'\\]|\\(?s:.))*+'?|"  # a backslash is an escape, unless it is alone
        + _QUOTED
        + rb"|\b(?i:as|do)\s++(?P<tag>\$\w*+\$)(?s:.*?)(?:(?P=tag)|\Z)"  # AS $body$ ... $body$
    ),
    end=rb";|" + _NEXT_BATCH + rb"|(?i:\b(?:go|delimiter \S++)\n)",
    rules={
        "file": (
            Rule("class", _CREATE % rb"table|type|domain|view", opener=rb"\(|" + _CODE_OPENER),
            Rule(
                "function",
                _CREATE % _ROUTINES + _HAS_BLOCK,
                end=_BLOCK_END + b"|" + _NEXT_BATCH,
                opener=_CODE_OPENER,
            ),
            Rule("function", _CREATE % _ROUTINES, opener=_CODE_OPENER),
        )
    },
)
