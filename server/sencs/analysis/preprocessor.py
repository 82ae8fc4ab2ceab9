"""Masks the uses of the C preprocessor that a parser cannot read without running it."""

import re

from sencs.analysis.masks import Mask, blank, fill, rewrite

_DIRECTIVE = re.compile(rb"\n[ \t]*+#[ \t]*+([a-z]++)((?:[^\n\\]++|\\.)*+)", re.DOTALL)
_NOT_CODE = re.compile(rb"""/\*(?s:.*?)(?:\*/|\Z)|//.*|#(?:.*\\\n)*.*|"(?:[^"\\\n]|\\.)*+"?|'.'""")
_C_TEST = re.compile(rb"^((?:TEST\w*+|Test)\()(\w++, ?\w++)(?=\)\s*+\{)", re.MULTILINE)
_LONGEST_CHECKED = 4000  # bytes; a longer branch of an #if is taken to hold whole statements

_ARGUMENTS = rb"(?:\((?:[^()\n]|\([^()\n]{0,200}+\)){0,200}+\))"
_MACRO = rb"[A-Z_](?<!\w.)[A-Z0-9_]{2,}+\b"
_CALL = _MACRO + _ARGUMENTS + rb"?+"
_EXPORT = rb"(?:%s|\w{1,40}?_[A-Z]{2,}+\b)" % _CALL  # a library may keep its own case: zlib_API
_GAP = rb"(?:\s|//.{0,200}+|/\*(?s:.{0,1000}?)\*/){1,200}+"  # spaces and comments
_TEST = rb"\n(?=[A-Z])[A-Z_]{0,20}(?:TEST|SCENARIO)\w{0,40}\("
_DEFINER = rb"(?=[A-Z])(?!\w{0,40}?(?:TEST|SCENARIO))%s" % _MACRO
_NAMES = rb"\((?!void\))\w++(?:, ?\w++|,[^(),\n]*+,[^()\n]*+)?\)"
ATTRIBUTES = rb"\n[ \t]*+(?!\w{0,20}?CATCH)(%s(?: %s){0,4})(?= \w|\n[ \t]*+\w)" % (_CALL, _CALL)
_DECLARATOR = rb"[\s*&]++(?:[A-Za-z_~]|\(\*?\w++\) ?\()"  # the start of `*name` or `(*name)(`
_TYPE = rb"(?:~|(?!:\s|const ?[*&]|const \w++ *+[;=,)])[\w:]++(?=<|%s))" % _DECLARATOR


def _as_loop(call: bytes) -> bytes:
    return b"for(;%s;)" % fill(call[7:])


def _as_word(word: bytes) -> Mask:
    """Puts some code in the place of a macro, if it fits."""
    return lambda macro: word.ljust(len(macro)) if len(word) <= len(macro) else macro


def _as_function(definition: bytes) -> bytes:
    """`MACRO(name) {` becomes `_____ name(){`. Two arguments are a class and a method."""
    macro, _, rest = definition.partition(b"(")
    arguments = rest.rpartition(b")")[0]
    name = arguments if arguments.count(b",") == 1 else arguments.partition(b",")[0]
    return (b"%s %s(){" % (fill(macro), fill(name))).ljust(len(definition))


# Each pattern's first group is replaced.
_RULES = (
    # TEST_CASE("a title") {
    (rb'%s"[^"\n]*+"(, ?".*")\)' % _TEST, blank),
    (rb'%s(".*") *+\)' % _TEST, fill),
    # SHELL_COMMAND(name) {
    (rb"\n(?:static )?+(%s%s(?:\s++\{|\{\s))" % (_DEFINER, _NAMES), _as_function),
    # LIB_TRY {, LIB_CATCH(...) {, and a CATCH_ALL() that stands for a whole handler
    (rb"\n[ \t]++([A-Z]{1,20}+_TRY)\s++\{", _as_word(b"try")),
    (
        rb"\}\s++(CATCH_(?:ALL|RETURN|LOG|FAIL_FAST)\w*+%s);?(?=\s++[^\s{])" % _ARGUMENTS,
        _as_word(b"catch(_){}"),
    ),
    (rb"\}\s++((?:[A-Z]{1,20}+_)?CATCH)%s\s++\{" % _ARGUMENTS, _as_word(b"catch")),
    # Microsoft's _In_, _Out_writes_(n) and _stdcall
    (
        rb"(_(?<!\w_)(?:(?:In|Out|Inout|Outptr|Ret|COM)_\w*+(?<=_)%s?|stdcall\b))" % _ARGUMENTS,
        blank,
    ),
    # __unused int a, and __typeof__(a) b
    (rb"(__(?<!\w__)(?:unused|weak|strong|dead))\s++\w", blank),
    (rb"(__typeof(?:__)?%s)" % _ARGUMENTS, fill),
    # void printflike(1, 2) f(
    (rb" ([a-z_]++\(\d++, \d++\))\s++\*?\w++\(", blank),
    # LIST_HEAD(, item) items;
    (
        rb"\n[ \t]*+(?:static )?(%s%s)[ \t]++(?!break|continue|return)\w++[;[]"
        % (_MACRO, _ARGUMENTS),
        fill,
    ),
    # if CONSTEXPR (
    (rb"if (%s) \(" % _MACRO, blank),
    # list_foreach(item, list) {
    (rb"\n[ \t]++((?=\w{0,40}(?i:for_?each))\w++%s) \{" % _ARGUMENTS, _as_loop),
    # DECLARE(int) f(
    (rb"\n(%s%s)(?=\s++[a-z]\w*+\()" % (_MACRO, _ARGUMENTS), fill),
    # The last member of an enum, which the next rule must not take for a macro
    (rb",%s(%s)\s++\}" % (_GAP, _MACRO), bytes.lower),
    # BEGIN_NAMESPACE, alone on its line
    (rb"\n[ \t]*+(%s)(?=\n(?!\s*+(?:[^\w\s#/}]|[a-z]\w*+\()))" % _CALL, blank),
    # int f() DEPRECATED; at the margin, where it is no `if (a) FAIL;`
    (rb"\n(?!\w++:)\w[^;{}#]{0,600}?\) (%s);" % _CALL, blank),
    # int size LIB_AVAILABLE(ios(10));
    (
        rb" (?<=\w )(?<!return )([A-Z][A-Z_]{0,30}?(?:AVAILABLE|DEPRECATED)\w*+%s)" % _ARGUMENTS,
        blank,
    ),
    # EXPORT int f(
    (rb"(%s(?:[ \n]++%s){0,4})[ \n]++%s" % (_CALL, _CALL, _TYPE), blank),
    # CONSTEXPR Name(int a) : a_(a) {
    (rb"(%s) \w++\([^;{}]{0,300}?\)(?: noexcept)?\s++: \w++[({]" % _MACRO, blank),
    # class EXPORT Name {
    (rb" (?:(?<=class )|(?<=struct ))(%s) (?!final\b)\w++\s*+(?:[:{]|final)" % _EXPORT, blank),
    # int WINAPI f(
    (rb" (?=[A-Z])(?:(?<=void )|(?<=int )|(?<=_t )|(?<=\* ))(%s)\s++\w++\(" % _MACRO, blank),
    # f() NOEXCEPT {
    (rb"\)(?: const)?(?: |\n[ \t]++(?!\w{0,40}?TEST))(%s)\s*+(?:\{|->)" % _CALL, blank),
)


def mask(data: bytes) -> bytes:
    """Tames directives, then hides the macros that stand for attributes or for nothing."""
    shown = bytearray(b"\n" + data)
    _tame_directives(shown)
    return rewrite(bytes(shown), _RULES)[1:]


def c_mask(data: bytes) -> bytes:
    """Also makes one name of `TEST(suite, name) {`, which is a function only in C++."""
    return _C_TEST.sub(lambda test: test[1] + fill(test[2]), mask(data))


def _tame_directives(shown: bytearray) -> None:
    groups: list[list[re.Match[bytes]]] = []  # the directives so far of each open #if
    for directive in _DIRECTIVE.finditer(bytes(shown)):
        keyword, rest = directive.groups()
        start, end = directive.span(2)
        if keyword.startswith((b"if", b"elif")) and len(rest) > 1:
            end = start + len(rest if b"*/" in rest else rest.partition(b"/*")[0])
            shown[start:end] = b" x"[: end - start] + blank(shown[start + 2 : end])
        else:
            # In lower case no rule sees a macro. The grammar ends a #define at a comment.
            shown[start:end] = (rest.replace(b"/", b" ") if b"\n" in rest else rest).lower()
        if keyword.startswith(b"if"):
            groups.append([directive])
        elif groups and keyword.startswith((b"el", b"endif")):
            groups[-1].append(directive)
            if keyword == b"endif":
                _flatten_if_partial(groups.pop(), shown)


def _flatten_if_partial(group: list[re.Match[bytes]], shown: bytearray) -> None:
    """The grammar reads an #if only around whole statements. Of any other, one branch is kept."""
    start, end = group[0].end(), group[1].start()
    if end - start > _LONGEST_CHECKED:
        return
    code = _NOT_CODE.sub(b"", shown[start:end]).strip()
    balanced = code.count(b"{") == code.count(b"}") and code.count(b"(") == code.count(b")")
    if balanced and code[-1:] in b";}" and not code.startswith((b"else", b"}")):
        return
    for first, last in ((group[0], group[0]), (group[1], group[-1])):
        hidden = slice(first.start(), last.end(1) if last is group[-1] else last.end())
        shown[hidden] = blank(shown[hidden])
