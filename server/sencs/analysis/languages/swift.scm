; Definitions
(function_declaration "func" . _ @name body: (_) @body) @function
(protocol_function_declaration "func" . _ @name) @function
(init_declaration "init" @name body: (_)? @body) @function
(deinit_declaration "deinit" @name body: (_) @body) @function
(subscript_declaration "subscript" @name (computed_property) @body) @function
(property_declaration name: (_) @name [(computed_property) (willset_didset_block)] @body) @function
(class_declaration name: (type_identifier) @name body: (_) @body) @class
(class_declaration name: (user_type) @name body: (_) @body) @extension
(protocol_declaration name: (_) @name body: (_) @body) @class

(lambda_literal) @closure
[(comment) (multiline_comment)] @comment

; Control flow. Blocks have no fields here; where two captures meet, `@else` wins.
(statements (_) @statement)
(if_statement) @if
(if_statement (statements) @then)
(if_statement (else) [(statements) (if_statement)] @else)
(guard_statement (statements) @else) @if
(for_statement (statements) @then) @loop
(while_statement (statements) @then) @loop
(repeat_while_statement (statements) @then) @loop.post
(switch_statement) @switch @default
(switch_entry (statements) @then) @case
(switch_entry "fallthrough") @case.through
(do_statement (statements) @then) @try
(catch_block) @catch
(catch_block (statements) @then)
(statement_label) @label
(control_transfer_statement "return") @return
(control_transfer_statement (throw_keyword)) @throw
(control_transfer_statement "break" result: (_)? @label) @break
(control_transfer_statement "continue" result: (_)? @label) @continue

; Variables
[(line_str_text) (multi_line_str_text)] @text
(value_argument name: (_) @text)

(parameter name: (simple_identifier) @def)
(lambda_parameter name: (simple_identifier) @def)
(pattern bound_identifier: (_) @def)
(pattern (pattern . (simple_identifier) @def .))
(if_statement bound_identifier: (_) @def . "=")
(guard_statement bound_identifier: (_) @def . "=")
(while_statement bound_identifier: (_) @def . "=")
(assignment target: (_ (simple_identifier) @def) operator: "=")

(assignment target: (_) @update)
(statements (call_expression . (navigation_expression) @update))
