; This grammar is slow to check a pattern against, so most start from a keyword, under any parent.

; Definitions
[(function_declaration) (protocol_function_declaration)] @function
(_ "func" . (simple_identifier) @name)
(_ "func" [(custom_operator) "==" "!=" "<" ">" "<=" ">=" "+" "-" "*" "/" "%" "+=" "-=" "*=" "/=" "&" "|"] @name)
(_ "func" (function_body) @body)
(_ "init" @name (function_body)? @body) @function
(_ "deinit" @name (function_body) @body) @function
(_ "subscript" @name (computed_property) @body) @function
(_ (pattern) @name (computed_property) @body) @function
(_ (pattern) @name (willset_didset_block) @body) @function
(class_declaration name: (type_identifier) @name body: (_) @body) @class
(class_declaration name: (user_type) @name body: (_) @body) @extension
(protocol_declaration name: (_) @name body: (_) @body) @class

(lambda_literal) @closure
[(comment) (multiline_comment)] @comment

; Constants and fields
(_ (value_binding_pattern) . (pattern . (simple_identifier) @name .)) @constant
(protocol_property_declaration (pattern (simple_identifier) @name)) @constant
(enum_entry "case" . (simple_identifier) @name) @constant
(enum_entry "," name: (simple_identifier) @name @constant)

; Control flow. Blocks have no fields here; where two captures meet, `@else` wins.
(statements (_) @statement)
(if_statement) @if
(_ "if" (statements) @then)
(_ (else) [(statements) (if_statement)] @else)
(guard_statement) @if
(_ "for" (statements) @then) @loop
(_ "while" (statements) @then) @loop
(_ "repeat" (statements) @then) @loop.post
(switch_statement) @switch @default
(switch_entry) @case
(_ "case" (switch_pattern) (statements) @then)
(_ (default_keyword) (statements) @then)
(_ (catch_keyword) (statements) @then)
(_ "fallthrough") @case.through
(_ "do" (statements) @then) @try
(catch_block) @catch
(statement_label) @label
(_ "return") @return
(_ (throw_keyword)) @throw
(_ "break" (simple_identifier)? @label) @break
(_ "continue" (simple_identifier)? @label) @continue

; Variables
[(line_str_text) (multi_line_str_text)] @text
(value_argument_label) @text

(parameter name: (simple_identifier) @def)
(lambda_parameter name: (simple_identifier) @def)
(_ bound_identifier: (simple_identifier) @def)
(pattern (pattern . (simple_identifier) @def .))
(_ (directly_assignable_expression (simple_identifier) @def) . "=")

(directly_assignable_expression) @update
(statements (call_expression . (navigation_expression) @update))
